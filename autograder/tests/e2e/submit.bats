#!/usr/bin/env bats
# A student's own headers and documents, in make test and make submit.

load ../support/helpers
load ../support/week

setup_file() {
    prepare_week
}

setup() {
    enter_week
    hand_in .
}

teardown() {
    [ -z "${WATCHER:-}" ] || kill -- "-$WATCHER" 2>/dev/null || true
}

# add_through INCLUDE [FOLDER]: an add.c that needs PLUS from that file.
add_through() {
    printf '%s\n' "#include $1" 'long add(long left, long right) { return PLUS(left, right); }' >"${2:-.}/add.c"
}

PLUS='#define PLUS(a, b) ((a) + (b))'

@test "own headers are taken from FROM with their paths, an edit rebuilds, and one that is gone is dropped" {
    work="$BATS_TEST_TMPDIR/it's mine"
    hand_in "$work"
    mkdir -p "$work"/{'my lib',tests,build}
    add_through '"my lib/util.h"' "$work"
    printf '#include "%s"\r\n' ../adder.h ../plus.def >"$work/my lib/util.h"
    echo "$PLUS" >"$work/plus.def"
    echo '#error not ours' | tee "$work"/{adder.h,tests/extra.h,build/extra.h,unused.def}
    run -0 make test FROM="$work"
    [ "$(make -s own-files FROM="$work")" = $'my lib/util.h\nplus.def' ]
    make bench-program FROM="$work"
    [ -z "$(find build/{student,checked,bench} -maxdepth 0 -perm /077)" ]

    run -0 make programs FROM="$work" V=1
    never_says student/add.c
    cp -p "$work/plus.def" dated
    sed -i 's/+/-/' "$work/plus.def"
    touch -r dated "$work/plus.def"
    run -2 make test FROM="$work"
    says 'expected 5, got -1'
    rm "$work/plus.def"
    run -2 make test FROM="$work"
    says 'plus.def: No such file'
    run -0 make test
    [ "$(ls build/student)" = $'add.c\ntwice.c' ]
}

@test "a header in a folder finds one beside the sources, whatever its name" {
    mkdir lib
    add_through '"lib/outer.h"'
    echo '#include "my util.h"' >lib/outer.h
    echo "$PLUS" >'my util.h'
    run -0 make test
    run -0 make submit
    says 'adder builds from this archive alone'
}

@test "the files that a source reaches are those that the compiler reads, in seeded random trees" {
    folders=(. a 'a/b c' d)
    climbs=('' ../ ../../ ../)
    forms=('#include "%s"\n' '  #  include\t"./%s" /* "x" */\r\n' '#include"%s"\n')
    for seed in $(seq 25); do
        RANDOM=$seed
        tree=$BATS_TEST_TMPDIR/tree-$seed
        mkdir -p "$tree"/{'a/b c',d}
        places=(0)
        for number in $(seq 9); do places+=($((RANDOM % 4))); done
        for number in $(seq 0 9); do
            file=$tree/${folders[places[number]]}/$number.def
            [ "$number" -gt 0 ] || file=$tree/add.c
            printf '#ifndef G%s\n#define G%s\n' "$number" "$number" >"$file"
            for _ in 1 2; do
                other=$((RANDOM % 9 + 1))
                path=${climbs[places[number]]}${folders[places[other]]}/$other.def
                [ "${places[other]}" -ne "${places[number]}" ] || path=$other.def
                # shellcheck disable=SC2059
                printf "${forms[RANDOM % 3]}" "$path" >>"$file"
            done
            echo '#endif' >>"$file"
        done
        expected=$(cd "$tree" && cc -H -E add.c 2>&1 >/dev/null | sed -n 's/^\.\.* //p' |
            xargs -d '\n' realpath --relative-to=. | LC_ALL=C sort -u)
        [ -n "$expected" ]
        [ "$(make -s own-files FROM="$tree")" = "$expected" ]
    done
}

@test "make submit packs own headers and documents, names what it leaves out, and builds the archive" {
    mkdir lib solution
    add_through '"util.h"'
    echo '#include "lib/plus.inc"' >util.h
    echo "$PLUS" >lib/plus.inc
    touch answers.pdf 'My Report.PDF' notes.txt README.pdf spare.cuh {solution,tests}/other.h
    expected='adder/My Report.PDF adder/add.c adder/answers.md adder/answers.pdf adder/lib/plus.inc'
    expected+=' adder/spare.cuh adder/twice.c adder/util.h'
    run -0 make submit
    says 'adder builds from this archive alone.'
    says 'Left out of adder: README.pdf notes.txt'
    never_says 'changed supplied'
    [ "$(packed adder-handin.tar.gz)" = "$expected" ]
    run -0 make -C "$WEEK" submit
    says 'adder builds from this archive alone.'
    cmp adder-handin.tar.gz "$WEEK/week-04-handin.tar.gz"

    cd "$BATS_TEST_TMPDIR"
    install -D "$WEEK/week-04-handin.tar.gz" class/ada.tar.gz
    labkit grade class --lab adder --course "$COURSE" --out grades --allow-weak-isolation
    grep -q '^ada,adder,100,' grades/grades.csv
}

@test "make submit refuses what builds only here, unless it is forced" {
    refused() {
        run -0 make test
        run -2 make submit
        says "$1"
        says 'Nothing was packed.'
        [ ! -e adder-handin.tar.gz ]
    }
    echo "$PLUS" | tee ../shared.h "$BATS_TEST_TMPDIR/far.h"
    add_through '"../shared.h"'
    refused '../shared.h: No such file'
    add_through "\"$BATS_TEST_TMPDIR/far.h\""
    refused 'far.h, which the grader will not have'
    add_through '"far.h"'
    CPATH=$BATS_TEST_TMPDIR refused 'far.h: No such file'
    add_through '"table.h"'
    echo "$PLUS" >table.h
    refused 'names that no file in common/ has'

    add_through '"adder.h"'
    echo "$PLUS" >>adder.h
    refused 'You have changed supplied files: labs/adder/adder.h'
    cp ../../autograder/originals/labs/adder/adder.h .

    echo 'long PLUS(long a, long b) { return a + b; }' >helper.c
    sed -i '1a long PLUS(long a, long b);' add.c
    sed -i 's/^FILES := /&helper.c /' Makefile
    refused 'undefined reference to `PLUS'
    run -2 make -C "$WEEK" submit
    [ ! -e "$WEEK/week-04-handin.tar.gz" ]
    run -0 make -C "$WEEK" submit FORCE=yes
    says 'but not from the archive'
    [ -s "$WEEK/week-04-handin.tar.gz" ]
}

@test "work that does not compile yet, or cannot be compiled here, is handed in with a plain word" {
    echo 'this is not C' >>add.c
    run -0 make submit
    says 'Part of adder does not compile yet. It was packed'
    says 'add.c:'
    never_says 'builds from'
    tar -xzOf adder-handin.tar.gz adder/add.c | cmp - add.c
    hand_in .
    PATH=$(path_with_fake cc "case \$* in *student/add.c*) kill -KILL \$\$ ;; esac; exec $(command -v cc) \"\$@\"") \
        run -0 make submit
    says 'could not be built to check it'
    never_says 'does not compile'
    echo '/* mine */' >>../../common/check.h
    make clean
    mkdir util && echo '/* mine */' >util/mine.h
    run -0 make submit CC=no-such-compiler
    [ "$(tar -tzf adder-handin.tar.gz | grep '\.h$')" = adder/util/mine.h ]
    says 'could not be built to check it'
    says 'You have changed supplied files: common/check.h'
    tar -xzOf adder-handin.tar.gz adder/add.c | cmp - add.c
}

@test "make submit replaces only an archive of its own, and closes one made from another folder" {
    umask 022
    tar -czf adder-handin.tar.gz hints.md
    cp adder-handin.tar.gz by-hand
    run -0 make submit
    says 'Kept the earlier adder-handin.tar.gz as adder-kept-1-handin.tar.gz'
    cmp by-hand adder-kept-1-handin.tar.gz
    hand_in solution
    echo 'A model answer.' >solution/answers.md
    run -0 make submit FROM=solution
    never_says Kept
    [ "$(stat -c %a adder-handin.tar.gz)" = 600 ]
}

@test "make watch notices a header that is new" {
    add_through '"util.h"'
    setsid make watch >../log 2>&1 3>&- &
    WATCHER=$!
    eventually grep -q '^Watching' ../log
    echo "$PLUS" >util.h
    eventually grep -q 'Score: 100/100' ../log
}

@test "what is measured on FROM stays apart from the student's plots, and is not handed in" {
    hand_in solution
    make bench
    cp -a plots before
    run -0 make bench FROM=solution
    says 'Table: plots/solution/calls.csv'
    rm plots/solution/calls.svg
    make plot FROM=solution
    [ -s plots/solution/calls.svg ]
    diff -r --exclude=solution before plots
    make submit
    [ "$(packed adder-handin.tar.gz)" = \
        'adder/add.c adder/answers.md adder/plots/calls.csv adder/plots/calls.svg adder/twice.c' ]
}
