#!/usr/bin/env bats
# What labkit grade runs and what it leaves alone: controls, hidden tests, timed points, regrades,
# retries, and resuming after a kill.

load ../support/helpers
load ../support/classes

setup_file() {
    prepare_kit
}

setup() {
    prepare_class
    RUNS=$BATS_TEST_TMPDIR/runs
    install -m 666 /dev/null "$RUNS"
}

# note WORD: C that adds a line to $RUNS, once for each make test. It needs weak isolation.
# shellcheck disable=SC2016 # for the hand-in to expand
note() {
    printf 'if (system("! mkdir \\"$TMPDIR/%s\\" || echo %s >>%s") != 0) abort();' "$1" "$1" "$RUNS"
}

# ran STUDENT...: just these have been run since the last call, once each.
ran() {
    diff <(sort "$RUNS" | xargs) <(echo "$*")
    : >"$RUNS"
}

@test "a reference that fails, or a skeleton that passes, stops the class from being graded" {
    own_kit
    hand_in "$CLASS/s001"
    cp "$KIT/labs/adder/twice.c" "$KIT/solutions/adder"
    run -1 grade
    says 'a control failed, so nobody was graded'
    says 'It fails twice: twice(4) is wrong'
    has_row 's001,adder,,100,"no result: the reference scores 60, but should score 100"'

    cp "$CLASS/s001/twice.c" "$KIT/solutions/adder"
    cp "$CLASS/s001/add.c" "$KIT/labs/adder"
    run -1 grade
    has_row 's001,adder,,100,"no result: the skeleton scores 60, but should score at most 40"'
    holds s001 'has("run") | not'
}

@test "hidden tests have controls too" {
    own_kit
    add_hidden_tests
    course 'hidden = 20%'
    hand_in "$CLASS/s001"
    sed -i 's/LARGE + 1/LARGE + 2/' "$KIT/solutions/adder/hidden/further.c"
    run -1 grade --course "$COURSE"
    says 'the reference scores 25 in the hidden tests, but should score 100'
    sed -i 's/CHECK(add([^)]*) == [^,]*/CHECK(1/' "$KIT/solutions/adder/hidden/further.c"
    run -1 grade
    says 'the skeleton scores 100 in the hidden tests'
    grep -q '^s001,adder,,100,' "$OUT/grades.csv"
}

@test "hidden tests are the shipped ones on the course's seed, or else the lab's own" {
    own_kit
    break_bubblewrap
    course 'hidden = 20%' 'seed = 5000'
    hand_in "$CLASS/right" "$(note right)"
    sed -i 's/left == 2/1/' "$CLASS/right/add.c"
    hand_in "$CLASS/fitted"
    echo 'long add(long left, long right) { return left > 999 ? 0 : left + right; }' >"$CLASS/fitted/add.c"
    run -0 grade --course "$COURSE"
    ran right right
    has_row 'right,adder,100,100,graded,100,100'
    has_row 'fitted,adder,94,100,graded,100,70'
    holds fitted '.hidden_run.tests[1].cause | contains("add(5101, 1)")'

    course 'hidden = 50%' 'seed = 5000'
    run -0 grade
    ran
    has_row 'fitted,adder,85,100,graded,100,70'
    course 'hidden = 50%' 'seed = 7'
    run -0 grade
    ran right
    has_row 'fitted,adder,100,100,graded,100,100'

    add_hidden_tests
    run -0 grade
    ran right
    grep -qE '^fitted,adder,62.50?,100,graded,100,25$' "$OUT/grades.csv"
    holds fitted '.hidden_run.tests[1].cause | contains("under seed 8")'
}

@test "a problem in the hidden run goes when the hidden tests do" {
    course 'hidden = 20%'
    # shellcheck disable=SC2016 # for the hand-in to expand
    hand_in_script s001 'for n in ${LABKIT_COURSE_SEED:+$(seq 18)}; do
        head -c 60M /dev/zero >"${FROM%/handin}/$n"; done'
    sed -i 's/left == 2/1/' "$CLASS/s001/add.c"
    run -0 grade --course "$COURSE"
    grep -q '^s001,adder,,100,stopped' "$OUT/grades.csv"
    run -0 grade
    says '1 of 1 hand-ins are up to date'
    course 'hidden = 0%'
    run -0 grade
    has_row 's001,adder,100,100,graded'
}

@test "timed points are a ratio to the reference, for right answers only" {
    own_kit
    cp "$ROOT/autograder/tests/fixture/computed-bench.c" "$KIT/labs/adder/bench.c"
    course 'timed = 20%' 'timed_table = cost' 'timed_column = seconds' 'timed_better = lower' \
        'timed_ratio = 1'
    hand_in "$CLASS/equal"
    hand_in "$CLASS/wrong" 'return 0;'
    for pair in half:4000 fast:1000 'crash:*(volatile long *)0'; do
        hand_in "$CLASS/${pair%%:*}"
        echo "long twice(long value) { return value == 1000 ? ${pair#*:} : 2 * value; }" \
            >"$CLASS/${pair%%:*}/twice.c"
    done
    run -0 grade --course "$COURSE"
    diff - <(cut -d, -f1,3,5 "$OUT/grades.csv") <<END
student,score,status
crash,80,graded
equal,100,graded
fast,100,graded
half,90,graded
wrong,56,graded
END
    holds half '.timed_run | .reference.cost.seconds == [2, 4] and .student.cost.seconds == [4, 8]'
    holds wrong 'has("timed_run") | not'

    echo 'int main(void) { return 1; }' >"$KIT/labs/adder/bench.c"
    hand_in "$CLASS/late"
    run -1 grade
    says 'the benchmark of adder fails on the reference'
    grep -q '^half,adder,90,' "$OUT/grades.csv"
    grep -q '^late,adder,,100,"no result: not timed yet' "$OUT/grades.csv"
}

@test "only what changed is run again, and the harness is built once for all" {
    own_kit
    break_bubblewrap
    hand_in "$CLASS/a" "$(note a)"
    hand_in "$CLASS/b" "$(note b) return 0;"
    hand_in "$CLASS/c" "$(note c)"
    install -m 666 /dev/null "$BATS_TEST_TMPDIR/compiled"
    PATH=$(open_fake cc "echo \"\$*\" >>'$BATS_TEST_TMPDIR/compiled'; exec $(command -v cc) \"\$@\"") \
        run -0 grade
    ran a b c
    [ "$(grep -c -e '-c tests/add.c' -e 'runner/pool.c' "$BATS_TEST_TMPDIR/compiled")" -eq 2 ]
    # Three hand-ins and two controls. Under weak isolation each of their two runs builds its own.
    [ "$(grep -c 'student/add.c' "$BATS_TEST_TMPDIR/compiled")" -eq 10 ]

    echo 'More words.' | tee -a "$KIT"/labs/adder/{README,answers,hints}.md "$CLASS/a/answers.md"
    touch "$CLASS"/*/add.c
    run -0 grade
    says '3 of 3 hand-ins are up to date'
    never_says 'building the tests'
    ran

    hand_in "$CLASS/b" "$(note b)"
    run -0 grade
    ran b
    says 'b: 70 -> 100'
    hand_in "$CLASS/a" "$(note a) return 0;"
    run -0 grade --student c --force
    ran c
    has_row 'a,adder,100,100,graded'
    run -2 grade --student nobody
    says '--student nobody: there is no hand-in'

    for file in labs/adder/tests/twice.c autograder/runner/watch.c; do
        echo '/* changed */' >>"$KIT/$file"
        run -0 grade
        ran a b c
    done
    has_row 'a,adder,70,100,graded'
    jq -e '.run.score == 70' "$OUT/earlier/adder/b/1.json"
}

@test "a timeout is tried once more, alone, and a wrong answer never" {
    own_kit
    break_bubblewrap
    sed -i '1i TIMEOUT := 1' "$KIT/labs/adder/Makefile"
    mkdir -m 777 "$BATS_TEST_TMPDIR/notes"
    once="if (mkdir(\"$BATS_TEST_TMPDIR/notes/NAME\", 0777) == 0)"
    hand_in "$CLASS/a-slow-once" "$(note slow) ${once/NAME/a} for (;;) continue; $(note finished)"
    hand_in "$CLASS/b-endless" "$(note endless) for (;;) continue;"
    hand_in "$CLASS/c-wrong-once" "$(note wrong) ${once/NAME/c} return 0;"
    # Its twice is right only on the second run, which is for add_small alone.
    hand_in "$CLASS/d-both" "${once/NAME/d} for (;;) continue;"
    printf '#include <sys/stat.h>\nlong twice(long value) { %s return 0; return 2 * value; }\n' \
        "${once/NAME/e}" >"$CLASS/d-both/twice.c"
    run -0 grade -j 8
    has_row 'a-slow-once,adder,100,100,graded'
    has_row 'b-endless,adder,70,100,graded'
    has_row 'c-wrong-once,adder,70,100,graded'
    has_row 'd-both,adder,60,100,graded'
    [ "$(tail -n 3 "$RUNS" | xargs)" = 'slow finished endless' ]
    ran endless endless finished slow slow wrong
    run -0 grade
    ran
}

has_graded() {
    [ "$(grep -ls graded_at "$OUT"/results/adder/*.json | wc -l)" -ge "$1" ]
}

in_new_scratch() {
    [ -n "$(find "$SCRATCH" -name "$1" -newer "$BATS_TEST_TMPDIR/started" -print -quit 2>/dev/null)" ]
}

# kill_when WHOM CONDITION...: WHOM is "grader", or "workers" for them too.
kill_when() {
    touch "$BATS_TEST_TMPDIR/started"
    TMPDIR=$SCRATCH setsid "$LABKIT" --kit "$KIT" grade "$CLASS" --lab adder --out "$OUT" -j 2 \
        --allow-weak-isolation 3>&- &
    local grader=$! target=$!
    [ "$1" = grader ] || target=-$grader
    shift
    while kill -0 "$grader" && ! "$@"; do sleep 0.01; done
    kill -KILL -- "$target" || "$@"
    wait "$grader" || [ $? -eq 137 ]
}

@test "one at a time, eight at once, and killed ten times over, the grades are the same" {
    codes=('' 'return 0;' 'this is not C' '*(volatile int *)0 = 1;')
    for number in $(seq 10 25); do
        hand_in "$CLASS/s0$number" "${codes[number % 4]}"
    done
    OUT=$BATS_TEST_TMPDIR/one run -0 grade -j 1
    OUT=$BATS_TEST_TMPDIR/eight run -0 grade -j 8
    [ "$(cut -d, -f3 "$BATS_TEST_TMPDIR/one/grades.csv" | sort | uniq -c | xargs)" = '4 100 4 40 8 70 1 score' ]
    cmp "$BATS_TEST_TMPDIR"/{one,eight}/grades.csv

    kill_when grader test -e "$OUT/.lock"
    kill_when workers test -e "$OUT/results/adder/s012.json"
    kill_when grader in_new_scratch 'labkit-grading-*'
    kill_when workers in_new_scratch '*.o'
    kill_when grader in_new_scratch 'job-*'
    kill_when workers has_graded 1
    kill_when grader has_graded 4
    kill_when workers has_graded 8
    kill_when grader has_graded 12
    kill_when workers has_graded 16
    touch "$OUT/results/adder/.s010.json.host.1.labkit-draft" # A kill seldom falls on a write.
    run -0 grade
    says '16 of 16 hand-ins are up to date'
    cmp "$BATS_TEST_TMPDIR/one/grades.csv" "$OUT/grades.csv"
    diff <(cd "$BATS_TEST_TMPDIR/one" && find . | sort) <(cd "$OUT" && find . | sort)
    scratch_is_empty
}

@test "two graders started together leave one whole result" {
    for student in s001 s002 s003; do hand_in "$CLASS/$student"; done
    grade >"$BATS_TEST_TMPDIR/said" 2>&1 3>&- &
    run grade
    wait $! || grep 'another labkit is grading' "$BATS_TEST_TMPDIR/said"
    [ "$status" -eq 0 ] || says 'another labkit is grading'
    [ "$(cat "$BATS_TEST_TMPDIR/said" - <<<"$output" | grep -c 'building the tests')" -eq 1 ]
    [ "$(grep -c ',100,100,graded$' "$OUT/grades.csv")" -eq 3 ]
    [ ! -e "$OUT/earlier" ]
}

@test "a Valgrind that writes no report leaves a score as it was, or empty" {
    export GRADED_LAB=tally
    mkdir "$CLASS" && cp -R "$KIT/solutions/tally" "$CLASS/s001"
    # One core of several, and as many open files as there can be, change nothing.
    (
        ulimit -n "$(ulimit -Hn)"
        taskset -cp "$(taskset -cp $BASHPID | sed 's/.*: //; s/[-,].*//')" $BASHPID
        grade
    )
    has_row 's001,tally,100,100,graded'
    cp -R "$CLASS/s001" "$CLASS/s002"
    break_bubblewrap
    PATH=$(open_fake valgrind 'exit 0') run -1 grade --force
    has_row 's001,tally,100,100,graded'
    grep -qE '^s002,tally,,100,"?[0-9]+ points not run: .*it wrote no report' "$OUT/grades.csv"
}

@test "a hand-in that the machine could not run is tried again, alone, and never remembered so" {
    break_bubblewrap
    hand_in "$CLASS/s001" '/* unlucky */'
    # kill_compiler TIMES: on that hand-in alone.
    kill_compiler() {
        : >"$RUNS"
        open_fake cc "case \"\$*\" in *student/add.c*)
            if grep -q unlucky \"\$FROM/add.c\" && echo >>'$RUNS' && [ \$(wc -l <'$RUNS') -le $1 ]; then
                echo 'cc: fatal error: Killed signal terminated program cc1'; exit 1
            fi; esac; exec $(command -v cc) \"\$@\""
    }
    PATH=$(kill_compiler 99) run -1 grade
    grep -q '^s001,adder,,100,.*not run: This machine could not compile add.c.*Killed' "$OUT/grades.csv"
    PATH=$(kill_compiler 3) run -0 grade
    says 'those not run again, alone'
    has_row 's001,adder,100,100,graded'
    [ ! -e "$OUT/earlier" ]
}

@test "a low limit on processes does not stop the sandbox" {
    needs_bubblewrap
    hand_in "$CLASS/s001"
    run -0 as_ordinary_user prlimit --nproc=900 --fsize=200000000 env TMPDIR="$SCRATCH" \
        "$LABKIT" --kit "$KIT" grade "$CLASS" --lab adder --out "$OUT"
    has_row 's001,adder,100,100,graded'
}

@test "an MPI that starts worlds of one gives no score, and is named" {
    mkdir "$CLASS" && cp -R "$KIT/solutions/relay" "$CLASS/s001"
    PATH=$(path_without bwrap mpi{cc,exec}{,.openmpi}) && chmod 755 "$PATH"
    # shellcheck disable=SC2016 # for the mock to expand
    PATH=$(open_fake mpiexec.mpich 'shift 2; "$@"; "$@"; "$@"; "$@"') GRADED_LAB=relay run -1 grade
    grep -qE '^s001,relay,,100,"?100 points not run: .*world of one' "$OUT/grades.csv"
}
