#!/usr/bin/env bats
# The runner's verdicts on student code that goes wrong in every way.
# bats file_tags=quick

load ../support/helpers

setup_file() {
    copy_kit
}

# try CODE [VARIABLE]...: make test, with CODE inside add(2, 3).
try() {
    hand_in "$BATS_TEST_TMPDIR/work" "$1"
    run lab_make test FROM="$BATS_TEST_TMPDIR/work" "${@:2}"
}

fails_only_add_small() {
    [ "$status" -ne 0 ]
    says 'FAIL  add_small'
    says 'Score: 70/100'
}

@test "a right answer scores 100, exits 0 and shows no command lines" {
    run -0 lab_make test FROM=solution
    [ "${lines[-1]}" = 'Score: 100/100' ]
    says 'a "seeded" number and 1 make the next'
    never_says '-std=c11'
    never_says $'\e'
}

@test "a failed check says what was tried, what happened and how to replay" {
    run -2 lab_make test
    says 'While adding 2 and 3:'
    says 'expected 5, got -1'
    says 'Replay: make test ONLY=add_small'
    says 'Next: task 1, at the TODO at add.c:6.'
    says 'Score: 0/100'
}

@test "a long message is folded at its spaces" {
    sed 's/expected 5,/Here is one more word and one more word and one more word and one more word and one more word, since we &/' \
        -i.old "$LAB_DIR"/tests/*.c
    run -2 lab_make test ONLY=add_small
    for old in "$LAB_DIR"/tests/*.old; do cat "$old" >"${old%.old}"; done
    says $'and one more word,\n      since we expected 5, got -1'
}

@test "a test without points moves neither the score nor the exit status" {
    hand_in "$BATS_TEST_TMPDIR/work"
    sed -i 's/return left/return left < 0 ? 0 : left/' "$BATS_TEST_TMPDIR/work/add.c"
    run -0 lab_make test FROM="$BATS_TEST_TMPDIR/work"
    says 'FAIL  add_stretch'
    says 'add_stretch carries no points'
    says 'Score: 100/100'
}

@test "a syntax error is explained once, and costs only the tests that need that file" {
    try 'this is not C'
    says_once 'add.c does not compile'
    says '  add.c:13:'
    says 'Same cause as add_small'
    says 'Score: 40/100'
}

@test "a missing file is named, though an earlier copy was built" {
    try ''
    rm "$BATS_TEST_TMPDIR/work/twice.c"
    run -2 lab_make test FROM="$BATS_TEST_TMPDIR/work"
    says 'twice.c is missing.'
    says 'Score: 60/100'
}

@test "a missing function is named, and a main of one's own costs nothing" {
    hand_in "$BATS_TEST_TMPDIR/work"
    echo 'int other;' >"$BATS_TEST_TMPDIR/work/twice.c"
    echo 'int elsewhere(void); int main(void) { return elsewhere(); }' >>"$BATS_TEST_TMPDIR/work/add.c"
    run -2 lab_make test FROM="$BATS_TEST_TMPDIR/work"
    says "undefined reference to \`twice'"
    says 'Score: 60/100'
    echo 'int helper(void) { return elsewhere(); }' >>"$BATS_TEST_TMPDIR/work/add.c"
    run -2 lab_make test FROM="$BATS_TEST_TMPDIR/work"
    says "undefined reference to \`elsewhere'"
}

@test "what newer compilers refuse is an error under every compiler, with advice" {
    local compiler pair
    for compiler in gcc $(command -v clang); do
        for pair in 'return lround(1.0);|Add the #include' 'static x;|a type' \
            'long *p = left; return *p;|Is a * or an & missing' 'return;|error: ' \
            'void *f(long *); pthread_create(0, 0, f, 0);|void *name(void *argument)' \
            'void f(x);|error: '; do
            try "${pair%|*}" CC="$compiler"
            says 'add.c does not compile'
            says "${pair#*|}"
            says 'Score: 40/100'
        done
        try 'const long *fixed = &left; long *loose = fixed; left = *loose;' CC="$compiler"
        says 'warning'
        says 'Score: 100/100'
    done
}

@test "an error after a flood of warnings is still the student's" {
    try "$(seq -f '#warning number %g' 3000; echo 'this is not C')"
    says 'add.c does not compile'
    says 'Score: 40/100'
    [ "$(wc -c <"$LAB_DIR/build/checked/plain/add.o.log")" -lt 100000 ]
}

@test "a warning is shown on every run, and costs nothing" {
    try 'int unused;'
    run -0 lab_make test FROM="$BATS_TEST_TMPDIR/work"
    says 'add.c:13:5: warning: unused variable'
}

@test "a crash shows the student's file and line" {
    try '*(volatile int *)0 = 1;'
    fails_only_add_small
    says 'Crashed (Segmentation fault)'
    says 'at add.c:13   *(volatile int *)0 = 1;'
}

@test "so does a crash inside the C library, a failed assert, and endless recursion" {
    for code in 'puts((char *)left);' 'assert(left == 0);' 'add(left, right);'; do
        try "$code"
        fails_only_add_small
        says 'Crashed'
        [[ $output =~ at\ add.c:1[0-3] ]]
    done
}

@test "an endless loop is stopped and placed, with the way to allow more time" {
    for code in 'while (left > 0) right = 0;' 'for (;;) sleep(100);'; do
        try "$code" TIMEOUT=1
        fails_only_add_small
        says 'at add.c:13'
        says 'TIMEOUT=6'
    done
}

@test "a deadlock is detected, not waited for" {
    try 'static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; for (;;) pthread_mutex_lock(&m);' \
        TIMEOUT=600
    fails_only_add_small
    says 'Deadlock'
    says 'at add.c:13'
}

@test "a deadlock between processes tells the child from its parent" {
    try 'int ends[2]; char byte; if (pipe(ends) == 0 && fork() >= 0) read(ends[0], &byte, 1);' \
        TIMEOUT=600
    fails_only_add_small
    says 'Deadlock'
    says 'child       at add.c:13'
    says 'main thread at add.c:13'
}

@test "a long sleep is no deadlock" {
    try 'usleep(700000);'
    says 'Score: 100/100'
}

@test "endless output is capped, with its start and end kept" {
    try 'puts("first"); for (;;) printf("%999s\n", "again");'
    fails_only_add_small
    says 'Stopped after printing 16 MiB'
    says '| first'
    [ "${#output}" -lt 10000 ]
    jq -e '.tests[0].output | length < 17000 and contains("bytes left out") and test("again\n? *$")' \
        "$LAB_DIR/build/result.json"
}

@test "ending early fails, whatever was printed or written" {
    for code in 'exit(0);' 'puts("ok passed Score: 100/100"); _exit(0);' 'pthread_exit(NULL);' \
        'if (write(3, "0000000000000000P", 17)) _exit(0);' \
        'if (fork() > 0) { usleep(100000); _exit(0); }'; do
        try "$code"
        fails_only_add_small
        says 'before the test did'
    done
}

@test "odd bytes reach neither the terminal nor the result raw" {
    try 'fwrite("a\0b \xfe \033[2J \"q\" \\ \xc3\xa9 \xc2\x9b \xe2\x82", 1, 25, stdout); return 0;'
    says 'a\x00b \xfe \x1b[2J "q" \ é \xc2\x9b \xe2\x82'
    [ "$(jq -r '.tests[0].output' "$LAB_DIR/build/result.json")" = \
        'a\x00b \xfe \x1b[2J "q" \ é \xc2\x9b \xe2\x82' ]
}

@test "memory that was never set holds a pattern, so relying on zero fails every time" {
    try 'free(calloc(1, 64)); long *fresh = malloc(64); left += fresh[4];'
    fails_only_add_small
}

@test "too many processes, and too much memory, are stopped" {
    try 'for (int i = 0; i < 300 && fork() > 0; i++) continue; pause();'
    fails_only_add_small
    says 'over 256 threads or processes'
    try 'for (int i = 0; i < 25; i++) memset(malloc(100 << 20), 1, 100 << 20); pause();' TIMEOUT=60
    fails_only_add_small
    says 'over 2048 MiB of memory'
}

@test "an orphan in its own session neither holds the test up nor survives it" {
    cp /bin/sleep "$BATS_TEST_TMPDIR/orphan$$"
    try "if (fork() == 0) { setsid(); execl(\"$BATS_TEST_TMPDIR/orphan$$\", \"o\", \"600\", NULL); }
         usleep(200000);"
    says 'Score: 100/100'
    gone "orphan$$"
}

@test "nothing survives Ctrl-C, or the runner being killed" {
    cp /bin/sleep "$BATS_TEST_TMPDIR/orphan$$"
    hand_in "$BATS_TEST_TMPDIR/work" \
        "if (fork() == 0) { setsid(); execl(\"$BATS_TEST_TMPDIR/orphan$$\", \"o\", \"600\", NULL); }
         pause();"
    for how in interrupt kill; do
        setsid env --default-signal make -C "$LAB_DIR" test FROM="$BATS_TEST_TMPDIR/work" \
            TIMEOUT=600 >/dev/null 2>&1 3>&- &
        eventually running "orphan$$"
        if [ "$how" = interrupt ]; then kill -INT -- -$!; else pkill -KILL -o -g $! -x runner; fi
        eventually gone "orphan$$"
    done
}

@test "signalling one's own group, or the watcher, costs that test and no more" {
    for code in 'kill(0, SIGKILL);' 'if (kill(getppid(), SIGKILL) != 0) return 0;'; do
        try "$code"
        fails_only_add_small
    done
}

@test "a file changed without its date changing is still rebuilt" {
    try ''
    touch -r "$BATS_TEST_TMPDIR/work/add.c" "$BATS_TEST_TMPDIR/date"
    hand_in "$BATS_TEST_TMPDIR/work" 'return 0;'
    touch -r "$BATS_TEST_TMPDIR/date" "$BATS_TEST_TMPDIR/work/add.c"
    run lab_make test FROM="$BATS_TEST_TMPDIR/work"
    fails_only_add_small
    run lab_make test FROM="$BATS_TEST_TMPDIR/work" V=1
    never_says ' -c '
}

@test "an edit recompiles that file, and those that failed before, and no other" {
    try ''
    try 'return 0;' V=1
    fails_only_add_small
    says 'student/add.c -o'
    never_says 'student/twice.c -o'

    try 'this is not C'
    echo '/* edited */' >>"$BATS_TEST_TMPDIR/work/twice.c"
    run lab_make test FROM="$BATS_TEST_TMPDIR/work" V=1
    says 'student/add.c -o'
}

@test "a file that includes another of the student's is recompiled with it" {
    local work=$BATS_TEST_TMPDIR/work
    for inclusion in '#include "add.c"' '#define OTHER "add.c"\n#include OTHER'; do
        hand_in "$work"
        printf '%b\n' '#define add own_add' "$inclusion" 'long twice(long x) { return own_add(x, x); }' \
            >"$work/twice.c"
        run -0 lab_make test FROM="$work" ONLY=twice
        sed -i 's/left + right/left - right/' "$work/add.c"
        run -2 lab_make test FROM="$work" ONLY=twice
        says 'twice(4) is wrong'
    done
}

@test "ONLY links just that test's program, and a later full run links the rest" {
    try 'return 1;'
    try '' V=1 ONLY=twice
    [ "$status" -eq 0 ]
    says $'-o build/checked/plain/twice\n'
    never_says $'-o build/checked/plain/add\n'
    try ''
    says 'Score: 100/100'
}

@test "a header in the hand-in does not shadow the lab's" {
    hand_in "$BATS_TEST_TMPDIR/work"
    echo '#error shadowed' >"$BATS_TEST_TMPDIR/work/adder.h"
    run -0 lab_make test FROM="$BATS_TEST_TMPDIR/work"
}

@test "the result file is versioned, and records the toolchain and every test" {
    try 'return 0;'
    jq -e '.format == 1 and .lab == "adder" and .score == 70 and .max == 100 and .not_run == 0
           and (.toolchain.compiler | length > 0)
           and [.tests[] | [.name, .points, .outcome]] == [["add_small", 30, "failed"],
               ["add_seeded", 30, "passed"], ["add_stretch", 0, "passed"], ["twice", 40, "passed"]]' \
        "$LAB_DIR/build/result.json"
}

@test "a malformed test file is refused with its line, and so are points past the limit" {
    cp -R "$LAB_DIR" "$KIT/labs/broken"
    sed -i 's/TEST(twice, 40/TEST(twice, 9999/' "$KIT/labs/broken/tests/twice.c"
    run -2 make -C "$KIT/labs/broken" list
    says 'add up to 10059, but a lab has from 1 to 10000'
    sed -i 's/TEST(twice, 9999/TEST(twice, 39.5/' "$KIT/labs/broken/tests/twice.c"
    run -2 make -C "$KIT/labs/broken" list
    says 'tests/twice.c:8: expected the points, a whole number'
}

@test "a lab may give its own functions names that the harness has too" {
    cp -R "$KIT/labs/adder" "$KIT/labs/namesake"
    LAB_DIR=$KIT/labs/namesake
    sed -i 's/\btwice(/snapshot_free(/g' "$LAB_DIR"/{adder.h,tests/twice.c}
    echo 'long names_add(long value) { return 2 * value; }' >>"$LAB_DIR/tests/twice.c"
    hand_in "$BATS_TEST_TMPDIR/work"
    echo 'long names_add(long); long snapshot_free(long value) { return names_add(value); }' \
        >"$BATS_TEST_TMPDIR/work/twice.c"
    run -0 lab_make test FROM="$BATS_TEST_TMPDIR/work"
    says 'Score: 100/100'
}
