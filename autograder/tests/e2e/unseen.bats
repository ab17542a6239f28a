#!/usr/bin/env bats
# The second run, on unseen inputs; its seed; and keeping a class on one set of tests.

load ../support/helpers
load ../support/classes

setup_file() {
    prepare_kit
}

setup() {
    prepare_class
}

# look_up STUDENT: its add knows only the sums that the shipped tests ask for.
look_up() {
    hand_in "$CLASS/$1"
    echo "long add(long left, long right) { return left <= 101 ? left + right : 0; }" >"$CLASS/$1/add.c"
}

scores() {
    cut -d, -f1,3 "$OUT/grades.csv" | sed 1d | xargs
}

@test "by default a task keeps its points only if it holds on unseen inputs" {
    course 'seed = 5000'
    hand_in "$CLASS/right"
    hand_in "$CLASS/partly" 'return 0;'
    look_up table
    hand_in "$CLASS/shown"
    echo 'long add(long left, long right) { return left == 2 ? 5 : 0 * right; }' >"$CLASS/shown/add.c"
    run -0 grade --course "$COURSE"
    [ "$(scores)" = 'partly,70 right,100 shown,70 table,40' ]

    run cat "$OUT/students/table.html"
    says 'Task 1 earns nothing: it passes tests that you have, but fails on inputs that you have not seen.'
    never_says 'Task 2'
    never_says 5101
    never_says 'Hidden tests'
    grep -q 'add(5101, 1)' "$OUT/index.html"

    course 'seed = 5000' 'hidden = 20%'
    run -0 labkit report --out "$OUT"
    [ "$(scores)" = 'partly,70 right,100 shown,70 table,94' ]
    course 'seed = 5000' 'hidden = 0%'
    run -0 labkit report --out "$OUT"
    [ "$(scores)" = 'partly,70 right,100 shown,70 table,100' ]
}

@test "a hidden test replaces its namesake, and one with its own name always counts" {
    own_kit
    mkdir "$KIT/solutions/adder/hidden"
    printf '%s\n' '#include "adder.h"' '#include "check.h"' 'TASK(1);' 'CHECKER(plain);' \
        'TEST(add_small, 30, "again") { CHECK(add(2, 4) == 6, "wrong"); }' \
        >"$KIT/solutions/adder/hidden/twin.c"
    hand_in "$CLASS/honest" 'return 0;'
    hand_in "$CLASS/table" 'return 5;'
    run -0 grade
    [ "$(scores)" = 'honest,70 table,40' ]

    sed -i 's/add_small, 30/other, 30/' "$KIT/solutions/adder/hidden/twin.c"
    run -1 grade
    says 'the points of the hidden tests add up to 30, or to 130'
    [ "$(scores)" = 'honest,70 table,40' ]
    sed -i 's/other, 30/other, 100/' "$KIT/solutions/adder/hidden/twin.c"
    run -0 grade
    [ "$(scores)" = 'honest,40 table,40' ]
    holds table '[.hidden_run.tests[] | [.name, .extra]] == [["other", null], ["add_seeded", true]]'
}

@test "only the tests that draw on the seed run twice" {
    own_kit
    hand_in "$CLASS/s001"
    run -0 grade
    holds s001 '[.hidden_run.tests[] | select(.repeated | not) | .name] == ["add_seeded"]'

    sed -i 's/check_seed()/1/' "$KIT"/labs/adder/tests/*.c
    run -0 grade
    holds s001 '.hidden_run | .score == 100 and all(.tests[]; .repeated)'
}

@test "each checker knows which tests draw on the seed" {
    local pair
    for pair in producer-consumer:fifo_order mpi-allreduce:ring_even; do
        run -0 make -C "$KIT/labs/${pair%:*}" test FROM=solution ONLY="${pair#*:}"
        jq -e '.tests[0].seeded' "$KIT/labs/${pair%:*}/build/result.json"
    done
}

@test "a folder draws its own seed, keeps it, and shows it to staff" {
    hand_in "$CLASS/s001"
    look_up s002
    run -0 grade
    local seed
    seed=$(jq .seed "$OUT/folder.json")
    holds s002 ".hidden_run.tests[1].cause | contains(\"add($((seed + 101)), 1)\")"
    run -0 grade
    says '2 of 2 hand-ins are up to date'
    run -0 grade --force
    [ "$(jq .seed "$OUT/folder.json")" = "$seed" ]
    run -0 labkit show s002 --out "$OUT"
    says "HIDDEN=$seed"
    run -1 grep -r "$seed" "$OUT/students" "$OUT/grades.csv"

    OUT=$BATS_TEST_TMPDIR/other run -0 grade
    [ "$(jq .seed "$BATS_TEST_TMPDIR/other/folder.json")" != "$seed" ]
}

reweight() {
    sed -i 's/TEST(add_small, 30/TEST(add_small, 10/; s/TEST(add_seeded, 30/TEST(add_seeded, 50/' \
        "$KIT/labs/adder/tests/add.c"
}

@test "after the tests change, grading one student or a partial download grades the others too" {
    own_kit
    hand_in "$CLASS/a" 'return 0;'
    hand_in "$CLASS/b" 'return 0;'
    run -0 grade
    reweight
    run -0 grade --student a
    says '1 more are graded again'
    [ "$(scores)" = 'a,90 b,90' ]

    rm -r "$CLASS/b"
    sed -i 's/add_small, 10/add_small, 20/; s/add_seeded, 50/add_seeded, 40/' "$KIT/labs/adder/tests/add.c"
    run -0 grade
    [ "$(scores)" = 'a,80 b,80' ]
}

@test "a result that could not be brought to today's tests has no score, unless it is overridden" {
    own_kit
    for student in a b c; do hand_in "$CLASS/$student" 'return 0;'; done
    run -0 grade
    rm -r "$OUT"/handins/adder/{b,c}
    echo 'c,adder,override,55,Oral exam' >>"$OUT/decisions.csv"
    reweight
    run -1 grade --student a
    [ "$(scores)" = 'a,90 b, c,55' ]
    run needs_a_look
    says 'b: no result: others have since been graded against other tests'
    run -1 labkit report --out "$OUT"
    run -0 grade
    [ "$(scores)" = 'a,90 b,90 c,55' ]
}

@test "results stored without a run on unseen inputs keep their grades until they are regraded" {
    course 'seed = 5000' 'hidden = 20%'
    look_up a
    look_up b
    run -0 grade --course "$COURSE"
    local file
    for file in "$OUT"/results/adder/*.json; do
        jq 'del(.run.digest, .hidden_run.digest) | .ran_for.run = "old" | .run.tests[2].name = .student' "$file" >"$file.new"
        mv "$file.new" "$file"
    done
    course 'seed = 5000'
    run -0 labkit report --out "$OUT"
    says 'not all results are from the same tests'
    [ "$(scores)" = 'a,100 b,100' ]
    run -0 grade --student a
    [ "$(scores)" = 'a,40 b,40' ]
}
