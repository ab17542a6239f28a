#!/usr/bin/env bats
# A stretch task, before and after the student starts it.
# bats file_tags=quick

load ../support/helpers

setup_file() {
    copy_kit
    sed -i 's/^FILES := .*/& half.c/' "$LAB_DIR/Makefile"
    printf '%s\n' 'long half(long value)' '{' '    /* TODO(task 3), part 1 of 2: halve it. */' \
        '    (void)value;' '    return -1;' '}' 'void spare(void)' '{' '    // TODO(task 3), part 2 of 2' '}' \
        >"$LAB_DIR/half.c"
    echo 'long half(long value) { return value / 2; }' >"$KIT/solutions/adder/half.c"
    printf '%s\n' '#include "check.h"' 'TASK(3);' 'CHECKER(plain);' 'long half(long);' \
        'TEST(half_even, 0, "8 gives 4") { CHECK(half(8) == 4, "half(8) is wrong"); }' \
        'TEST(half_odd, 0, "9 gives 4") { CHECK(half(9) == 4, "half(9) is wrong"); }' >"$LAB_DIR/tests/half.c"
}

setup() {
    WORK=$BATS_TEST_TMPDIR/class/s1
    hand_in "$WORK"
    cp "$LAB_DIR/half.c" "$WORK"
}

@test "an untouched stretch task is one line, and its stored outcomes are still true" {
    for command in test hint progress; do
        run -0 lab_make "$command" FROM="$WORK"
        says_once 'task 3  not started: a stretch, for no points, at half.c:3'
        never_says half_
    done
    jq -e '.score == 100 and .not_run == 0 and [.tests[] | select(.not_started) | .name, .outcome] ==
        ["half_even", "failed", "half_odd", "failed"]' "$LAB_DIR/build/result.json"
    run -2 lab_make test FROM="$WORK" ONLY=half_odd
    says 'half(9) is wrong'
}

@test "code beside a TODO, a TODO removed, or a file that does not compile starts it" {
    for edit in 's/return -1/return value/' '/part 2/d' '/TODO/d' '1i not C'; do
        sed "$edit" "$LAB_DIR/half.c" >"$WORK/half.c"
        run -0 lab_make test FROM="$WORK"
        says 'FAIL  half_even'
        never_says 'not started'
        run -0 lab_make progress FROM="$WORK"
        says 'task 3  for no points: fails 2 of 2 tests'
    done
}

@test "the graded page and labkit show give it one line too" {
    cd "$BATS_TEST_TMPDIR"
    cp -R class/s1 class/s2
    sed -i 's/return -1/return value/' class/s2/half.c
    printf '%s\n' '[course]' 'format = 1' 'name = X' '[week 1]' 'title = Y' 'labs = adder' >course.ini
    labkit grade class --lab adder --out graded --course course.ini --allow-weak-isolation
    run -0 cat graded/students/s1.html
    says_once 'not started'
    never_says half_even
    run -0 labkit show s1 --out graded
    says 'task 3  not started'
    never_says half_even
    grep -q 'half(8) is wrong' graded/students/s2.html
}
