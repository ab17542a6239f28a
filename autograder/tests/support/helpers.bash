# Shared by the .bats files. Each file works on its own copy of the kit, in a folder with an awkward
# name, with the tiny lab from fixture/ beside the real ones.
# shellcheck disable=SC2154 # bats sets output and status

bats_require_minimum_version 1.5.0
ROOT=$(cd "$BATS_TEST_DIRNAME/../../.." && pwd)
LABKIT=${LABKIT:-$ROOT/build/labkit}
KIT="$BATS_FILE_TMPDIR/the kit's \$copy"
LAB_DIR=$KIT/labs/adder

copy_kit() {
    mkdir -p "$KIT"
    tar -C "$ROOT" --exclude=build --exclude=plots -cf - common autograder handouts labs solutions |
        tar -C "$KIT" -xf -
    cp -R "$ROOT/autograder/tests/fixture/." "$KIT"
}

labkit() {
    "$LABKIT" --kit "$KIT" "$@"
}

lab_make() {
    make --no-print-directory -C "$LAB_DIR" "$@"
}

# hand_in FOLDER [CODE]: the reference of the tiny lab. CODE runs at line 13 of add.c, in add(2, 3).
hand_in() {
    mkdir -p "$1"
    cp "$KIT"/solutions/adder/*.c "$1"
    [ $# -gt 1 ] || return 0
    {
        printf '#include <%s.h>\n' assert fcntl pthread signal stdio stdlib string sys/stat unistd
        printf '%s\n' 'long add(long left, long right)' '{' 'if (left == 2) {' "$2" '}' \
            'return left + right; }'
    } >"$1/add.c"
}

says() {
    [[ $output == *"$1"* ]] || {
        echo "expected to read: $1"
        return 1
    }
}

never_says() {
    [[ $output != *"$1"* ]] || {
        echo "expected not to read: $1"
        return 1
    }
}

# says_once TEXT
says_once() {
    [ "$(grep -cF -- "$1" <<<"$output")" -eq 1 ]
}

# path_without PROGRAM...: a PATH that has all of /usr/bin but those.
path_without() {
    local folder
    folder=$(mktemp -d "$BATS_TEST_TMPDIR/path.XXXXXX")
    cp -s /usr/bin/* "$folder" 2>/dev/null || true
    (cd "$folder" && rm -f "$@")
    echo "$folder"
}

# path_with_fake PROGRAM SCRIPT: a PATH in which PROGRAM is that script.
path_with_fake() {
    local folder
    folder=$(mktemp -d "$BATS_TEST_TMPDIR/fake.XXXXXX")
    printf '#!/bin/sh\n%s\n' "$2" >"$folder/$1"
    chmod +x "$folder/$1"
    echo "$folder:$PATH"
}

# Lets an ordinary user reach the folders that bats made.
open_scratch() {
    chmod a+x "$BATS_RUN_TMPDIR" "$BATS_FILE_TMPDIR" "$(dirname "$BATS_TEST_TMPDIR")"
    chmod a+rwx "$BATS_TEST_TMPDIR"
}

as_ordinary_user() {
    if [ "$(id -u)" -eq 0 ]; then
        setpriv --reuid 54321 --regid 54321 --clear-groups env PATH=/usr/bin:/bin "$@"
    else
        "$@"
    fi
}

# eventually COMMAND...: waits, for up to a minute or $TENTHS of a second, until the command succeeds.
eventually() {
    for _ in $(seq "${TENTHS:-600}"); do
        "$@" && return
        sleep 0.1
    done
    return 1
}

# running NAME, gone NAME: whether a live process has that name.
running() {
    pgrep -x -r D,R,S,T "$1" >/dev/null
}

gone() {
    ! running "$1"
}

# Each CASE of a file, on one line.
list_cases() {
    awk '/^CASE\(/ { within = 1 } /^\{/ && within { within = 0; print "" } within { printf "%s", $0 }' "$1"
}

# judge_each FILE COMMAND...: for every CASE(name, status, "words"...) in the file, COMMAND name must
# come out so, twice alike, in lines that fit a terminal. Any run of spaces and line breaks counts as
# one space. ONLY_CASES, if set, is a pattern for the names to try, and BUT_CASE one to leave out.
judge_each() {
    local file=$1 count=0 tried=0 wrong=0 line
    shift
    while read -r line; do
        [[ $line =~ ^CASE\(([a-z_]+),\ +([0-2]) ]]
        local name=${BASH_REMATCH[1]} expected=${BASH_REMATCH[2]} lacks='' ended=0 said flat
        count=$((count + 1))
        [[ $name =~ ${ONLY_CASES:-.} && $name != "${BUT_CASE:-}" ]] || continue
        said=$("$@" "$name" 2>&1 </dev/null) || ended=$?
        flat=$(tr -s ' \n' ' ' <<<"$said")
        while [[ $line =~ \"([^\"]*)\"(.*) ]]; do
            line=${BASH_REMATCH[2]}
            [[ $flat == *"${BASH_REMATCH[1]}"* ]] || lacks+=" \"${BASH_REMATCH[1]}\""
        done
        [ "$ended" -eq 0 ] || [ "$("$@" "$name" 2>&1 </dev/null)" = "$said" ] || lacks+=' repeatability'
        ! grep -v 'Replay: ' <<<"$said" | grep -q '.\{103\}' || lacks+=' short lines'
        if [ "$ended" -ne "$expected" ] || [ -n "$lacks" ]; then
            printf '%s: status %s for %s, lacks%s\n%s\n' "$name" "$ended" "$expected" "$lacks" "$said"
            wrong=$((wrong + 1))
        fi
        tried=$((tried + 1))
    done < <(list_cases "$file")
    [ "$count" -eq "$(grep -c '^CASE(' "$file")" ] && [ "$tried" -gt 0 ] && [ "$wrong" -eq 0 ]
}

# judge_schedules FILE: builds it once, as labkit check threads does, and judges each CASE in 200
# schedules, or $SCHEDULES.
judge_schedules() {
    local work=$BATS_TEST_TMPDIR cache=${XDG_CACHE_HOME:-$BATS_FILE_TMPDIR}/schedules-${CC:-cc} target
    mkdir -p "$cache" && flock "$cache" ln -sfn "$ROOT" "$cache/labkit-source"
    touch "$work/flags" "$work/libraries"
    for target in checker program; do
        WORK=$work PARTS=1 SOURCE_1=$1 flock "$cache" make -s -C "$cache" -f labkit-source/autograder/rules/program.mk \
            CHECKED_WITH=threads $target
    done
    LABKIT_SCHEDULES=${SCHEDULES:-200} LABKIT_SECONDS=600 judge_each "$1" "$work/program"
}
