# Shared by the .bats files. Each file works on its own copy of the kit, in a folder with an awkward
# name, with the tiny lab from fixture/ beside the real ones.
# shellcheck disable=SC2154 # bats sets output and status

bats_require_minimum_version 1.5.0
ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
KIT="$BATS_FILE_TMPDIR/the kit's \$copy"
LAB_DIR=$KIT/labs/adder

copy_kit() {
    mkdir -p "$KIT"
    tar -C "$ROOT" --exclude=build --exclude=plots -cf - common autograder handouts labs solutions |
        tar -C "$KIT" -xf -
    cp -R "$ROOT/autograder/tests/fixture/." "$KIT"
}

labkit() {
    "$ROOT/build/labkit" --kit "$KIT" "$@"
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
