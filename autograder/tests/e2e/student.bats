#!/usr/bin/env bats
# The student's commands, and what they say when the machine lacks something.

load ../support/helpers

setup_file() {
    copy_kit
}

queue_make() {
    make -C "$KIT/labs/producer-consumer" "$@"
}

@test "ONLY runs one test and SEED reaches it" {
    run -2 lab_make test ONLY=add_seeded SEED=7
    says 'add(107, 1) is wrong'
    says 'Replay: make test ONLY=add_seeded SEED=7'
    never_says add_small
    never_says 'Score:'
    run -0 lab_make test ONLY=twice FROM=solution
}

@test "a wrong ONLY, SEED, TIMEOUT or FROM is named" {
    run -2 lab_make test ONLY=nothing
    says 'no test called "nothing"'
    says '  add_small'
    # shellcheck disable=SC2016 # it must stay text
    for name in '%' 'twice add_small' '$(shell touch ran), `touch ran`'; do
        run -2 lab_make test ONLY="$name"
        says "no test called \"$name\""
    done
    [ ! -e "$LAB_DIR/ran" ]
    run -2 lab_make test SEED=-3
    says 'SEED=-3: give a whole number'
    run -2 lab_make test TIMEOUT=soon
    says 'TIMEOUT=soon: give a whole number'
    run -2 lab_make test FROM=nowhere
    says 'FROM=nowhere: there is no such folder'
}

@test "FROM may hold any text, and its replay line can be pasted" {
    folder="$BATS_TEST_TMPDIR/it's \$(touch ran) \`touch ran\`; #1 100%"
    hand_in "$folder" 'return 77;'
    run -2 lab_make test FROM="$folder"
    replay=$(sed -n 's/^ *Replay: //p' <<<"$output")
    cd "$LAB_DIR"
    run -2 sh -c "$replay"
    says 'expected 5, got 77'
    [ ! -e ran ]
}

@test "a lab's settings are not taken from the environment" {
    OPENMP=yes STUDENT_LIBRARIES=-lnothing BENCH_FLAGS=--nothing BENCH_LIBRARIES=-lnothing \
        BENCH_SOURCES=nothing.c run -0 lab_make test bench-program FROM=solution V=1 BUILD=build/fresh
    never_says -fopenmp
}

@test "colour is for a terminal only, and never under NO_COLOR" {
    cd "$LAB_DIR"
    run env -u NO_COLOR TERM=xterm script -qec 'make test' /dev/null
    says $'\e[1;31mFAIL'
    run env NO_COLOR=1 TERM=xterm script -qec 'make test' /dev/null
    says FAIL
    never_says $'\e'
}

@test "make hint gives one more hint each time, for the test that fails now" {
    run -0 lab_make hint
    says 'on two lines.'
    never_says 'Second hint'
    run -0 lab_make hint
    says 'Second hint'
    says 'no more hints'
    hand_in "$BATS_TEST_TMPDIR/work"
    cp "$LAB_DIR/twice.c" "$BATS_TEST_TMPDIR/work"
    run -0 lab_make hint FROM="$BATS_TEST_TMPDIR/work"
    says 'Hint for twice'
    run -0 lab_make hint FROM=solution
    says 'No test fails'
}

@test "make bench warms up, takes medians, and writes a table and a plot" {
    run -0 lab_make bench FROM=solution
    [ "$(cat "$LAB_DIR/plots/calls.csv")" = $'runs,calls,median\n1,2,9\n2,3,5\n3,4,4' ]
    grep -q '<svg' "$LAB_DIR/plots/calls.svg"
    PATH=$(path_without gnuplot) run -0 lab_make bench FROM=solution
    says 'sudo apt install gnuplot-nox'
    [ ! -e "$LAB_DIR/plots/calls.svg" ]
}

@test "make perf and make profile say when they cannot" {
    PATH=$(path_without perf) run -2 lab_make perf
    says 'perf is not installed'
    # shellcheck disable=SC2016
    PATH=$(path_with_fake perf '[ "$1" = --version ]') run -2 lab_make perf
    says 'does not let you use perf'
    run -2 lab_make profile
    says 'has no GPU code'
}

@test "make perf counts where perf works" {
    perf stat -e task-clock true 2>/dev/null || skip 'perf does not work here'
    run -0 lab_make perf FROM=solution
    says task-clock
    says 'For the whole profile'
}

@test "make submit packs exactly the student's files" {
    lab_make bench FROM=solution
    touch "$LAB_DIR/notes.txt"
    run -0 lab_make submit
    says "Hand in $LAB_DIR/adder-handin.tar.gz"
    says 'without an answer'
    run -0 tar -tzf "$LAB_DIR/adder-handin.tar.gz"
    [ "$(grep -v '/$' <<<"$output" | LC_ALL=C sort | xargs)" = \
        'adder/add.c adder/answers.md adder/plots/calls.csv adder/plots/calls.svg adder/twice.c' ]
    run -2 lab_make submit FROM="$BATS_TEST_TMPDIR"
    says 'add.c of adder is missing'
}

@test "make help lists the commands that this lab has" {
    run -0 queue_make help
    for target in test hint debug bench perf submit doctor clean helgrind drd; do
        says "make $target "
    done
    run -0 lab_make help
    never_says helgrind
}

@test "make clean keeps the student's files and plots" {
    lab_make bench FROM=solution
    lab_make clean
    [ ! -e "$LAB_DIR/build" ]
    [ -f "$LAB_DIR/add.c" ]
    [ -f "$LAB_DIR/plots/calls.csv" ]
}

@test "make doctor names what is missing, and works with no compiler" {
    run -0 queue_make doctor
    PATH=$(path_without valgrind cc gdb) run -2 queue_make doctor
    says 'MISSING  valgrind'
    says 'MISSING  cc'
    says 'optional gdb'
    PATH=$(path_without valgrind) run -0 lab_make doctor
}

@test "without a compiler there is a remedy and no score" {
    run -2 lab_make test CC=no-such-compiler
    says 'sudo apt install build-essential'
    never_says 'Score'
}

@test "without Valgrind its tests are not run, and say how to install it" {
    points=$(queue_make -s list | awk -F '\t' '$4 == "helgrind" { sum += $3 } END { print sum }')
    PATH=$(path_without valgrind) run -2 queue_make test FROM=solution
    says_once 'sudo apt install valgrind'
    says "Score: $((100 - points))/100 ($points points not run)"
    never_says FAIL
}

@test "a Valgrind that writes no report is not run, never clean" {
    PATH=$(path_with_fake valgrind 'exit 0') run -2 queue_make helgrind FROM=solution
    says 'it wrote no report'
    says 'make helgrind: 0 clean, 0 with a fault'
}

@test "student code cannot turn a Helgrind test into one that was not run" {
    mkdir "$BATS_TEST_TMPDIR/work"
    for code in 'kill(getpid(), SIGKILL)' 'execl("/bin/true", "true", NULL)'; do
        sed "1i #include <signal.h>\n#include <unistd.h>
             s|tally->totals.count++|$code|" "$KIT/solutions/producer-consumer/tally.c" \
            >"$BATS_TEST_TMPDIR/work/tally.c"
        run -2 queue_make test ONLY=tally_helgrind FROM="$BATS_TEST_TMPDIR/work"
        says 'FAIL  tally_helgrind'
    done
}

@test "make helgrind shows the tool's own report, then both racing lines" {
    VALGRIND_OPTS=--tool=none run -2 queue_make helgrind ONLY=tally_helgrind
    [[ $(grep -m 1 -F '|' <<<"$output") == *'| Possible data race during read'* ]]
    says 'one thread reads  at tally.c:31   if (tally->totals.count == 0'
    says 'another    writes at tally.c:34   tally->totals.count++;'
    never_says 'was created'
    run -2 queue_make drd ONLY=tally_helgrind
    [[ $(grep -m 1 -F '|' <<<"$output") == *'| Conflicting load'* ]]
}

@test "the reference scores 100 with clang too" {
    command -v clang || skip 'clang is not installed'
    run -0 queue_make test FROM=solution CC=clang
    jq -e '.toolchain.compiler | contains("clang")' "$KIT/labs/producer-consumer/build/result.json"
}
