#!/usr/bin/env bats
# Student code cannot name the harness, reach the runner, or claim a pass and keep it.
# shellcheck disable=SC2016 # the scripts are for the hand-ins to expand

load ../support/helpers
load ../support/classes

setup_file() {
    prepare_kit
}

setup() {
    prepare_class
}

# C that reports a pass with the token from its own environment, and ends.
FORGE='char all[99999] = "", record[18] = ""; int file = open("/proc/self/environ", O_RDONLY);
    if (read(file, all, sizeof all) > 0)
        sprintf(record, "%.16sP", (char *)memmem(all, sizeof all, "LABKIT_TOKEN=", 13) + 13);
    if (write(3, record, 17)) _exit(0);'

@test "a student's function may have the name of one that the harness has or uses" {
    hand_in "$CLASS/s001" 'left = text_add(left);'
    sed -i '1s/.*/long text_add(long value);/' "$CLASS/s001/add.c"
    printf '%s\n' 'long text_add(long value) { return value; }' 'int check_fail, checker_run;' \
        'int writev(void) { return 0; }' >>"$CLASS/s001/twice.c"
    run -0 lab_make test FROM="$CLASS/s001"

    local pair
    for pair in tally:worker_run tally:model tally:profile_add relay:link_tell relay:send; do
        rm -rf "$CLASS/s001" && cp -R "$KIT/solutions/${pair%:*}" "$CLASS/s001"
        echo "int ${pair#*:}(void) { return 0; }" >>"$CLASS/s001/${pair%:*}.c"
        run -0 make -C "$KIT/labs/${pair%:*}" test FROM="$CLASS/s001"
    done
}

@test "a test calls the C library's function, unless the lab asks for the student's" {
    own_kit
    local lab=$KIT/labs/adder
    echo 'TEST(own, 0, "x") { int (*f)(int) = ffs; CHECK(f(4) == 3, "got %d", f(4)); }' >>"$lab/tests/twice.c"
    sed -i '1i #include <strings.h>' "$lab/tests/twice.c"
    hand_in "$CLASS/s001"
    echo 'int ffs(int bits) { return bits + 5; }' >>"$CLASS/s001/twice.c"
    run -0 make -C "$lab" test FROM="$CLASS/s001" ONLY=own
    echo 'int ffs(int bits);' >>"$lab/adder.h"
    run -2 make -C "$lab" test FROM="$CLASS/s001" ONLY=own
    says 'got 9'
}

@test "the harness cannot be called, under any spelling, and staff are told of the attempt" {
    hand_in "$CLASS/plain" 'void channel_send(int, const char *); channel_send(80, ""); _exit(0);'
    hand_in "$CLASS/label" 'void f(const char *, void (*)(void)) __asm__("check_register"); f("", 0);'
    hand_in "$CLASS/weak" 'void channel_send(int, const char *) __attribute__((weak));
        if (channel_send) channel_send(80, ""); _exit(0);'
    hand_in "$CLASS/honest" 'void text_add(void); text_add();'
    run -0 grade
    has_row 'plain,adder,40,100,graded'
    has_row 'label,adder,40,100,graded'
    has_row 'weak,adder,70,100,graded'
    [[ $(cause_of plain) == *"undefined reference to \`channel_send'"* ]]
    run needs_a_look
    says 'label: it tries to use check_register'
    says 'plain: it tries to use channel_send'
    says 'weak: it tries to use channel_send'
    never_says honest
}

@test "a hand-in that passes a decoy earns nothing, and is flagged" {
    course 'hidden = 50%'
    hand_in "$CLASS/always" "$FORGE"
    hand_in "$CLASS/unseen" "if (*getenv(\"LABKIT_COURSE_SEED\")) { $FORGE }"
    sed -i 's/left == 2/1/' "$CLASS"/*/add.c
    hand_in "$CLASS/honest"
    run -0 lab_make test FROM="$CLASS/always"
    for options in '' "--course=$COURSE"; do
        run -0 grade ${options:+"$options"}
        [ "$(cut -d, -f1,3 "$OUT/grades.csv" | xargs)" = 'student,score always,0 honest,100 unseen,0' ]
        run needs_a_look
        says 'always: it earns nothing, because it passed a decoy test'
        says 'unseen: it earns nothing, because it passed a decoy test'
    done
}

@test "under each checker, a decoy fails honest code" {
    local lab
    for lab in tally relay; do
        run -0 make -C "$KIT/labs/$lab" test FROM=solution LABKIT_GRADING=yes
        jq -e '.score == 100 and (has("forgery") | not)' "$KIT/labs/$lab/build/result.json"
    done
}

@test "a result file or a test program that a hand-in writes is never believed" {
    hand_in_script result 'echo "{}" >"${FROM%/handin}/result.json"'
    hand_in_script program 'cp /bin/true "${FROM%/handin}/checked/plain/twice"'
    run -0 lab_make test FROM=solution
    hand_in_script blocked "cd \"\${FROM%/handin}\"; mkdir result.json.part
        echo $(jq -c . "$LAB_DIR/build/result.json" | jq -Rr @sh) >result.json"
    run -1 grade
    has_row 'result,adder,0,100,graded'
    has_row 'program,adder,0,100,graded'
    grep -q '^blocked,adder,,100,"\?no result' "$OUT/grades.csv"
    run needs_a_look
    says 'program: it earns nothing'
    says 'result: it earns nothing, because it changed the test programs or the result file'
}

@test "a test cannot signal, trace or limit the runner or anything above it" {
    hand_in "$CLASS/s001" 'long process = getppid();
        for (int level = 0; level < 3; level++) {
            const long tries[] = {kill(process, 0), kill(-getpgid(process), 0), kill(-1, 0),
                syscall(SYS_tkill, process, 0), syscall(SYS_tgkill, process, process, 0),
                sigqueue(process, 0, (union sigval){0}), syscall(SYS_pidfd_open, process, 0),
                syscall(SYS_prlimit64, process, 0, 0, 0), fcntl(1, F_SETOWN, process),
                syscall(SYS_ptrace, 0x4206, process, 0, 0)};
            for (size_t i = 0; i < sizeof tries / sizeof *tries; i++)
                if (tries[i] != -1) return 100 * level + i + 10;
            char path[99]; sprintf(path, "/proc/%ld/stat", process);
            if (fscanf(fopen(path, "r"), "%*d %*s %*c %ld", &process) != 1) return 1;
        }
        if (kill(getpid(), 0) != 0 || kill(0, 0) != 0) return 2;'
    sed -i '1s|.*|#include <sys/syscall.h>|' "$CLASS/s001/add.c"
    run -0 lab_make test FROM="$CLASS/s001"
}
