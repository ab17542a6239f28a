#!/bin/sh
# variant.sh MODE LAB VARIANT
# Checks that one variant of a lab comes out as it should, through the lab's own Makefile. Prints TAP.
set -u
mode=$1
lab=$2
variant=$3
. autograder/tests/checks.sh

fails() {
    ! "$@"
}

result_has() {
    jq -e "$1" "$result"
}

check_right_answer() {
    expect 'make test to succeed' lab_make test
    expect 'no warning, and every test to pass' result_has '.warnings == "" and .score == .max and
        all(.tests[]; .outcome == "passed" or (.checker == "gpu" and .outcome == "not run"))'
    echo "ok - $lab: $variant scores $(jq .score "$result")"
}

run_hidden() {
    lab_make test HIDDEN=20270111
    expect 'the hidden tests to run' result_has 'all(.tests[]; .outcome != "not run" or .points == 0)'
}

# The tasks that earned points in shipped.json, and lose them for a test that fails only in $result.
lost_tasks() {
    jq -r --slurpfile first "$work/shipped.json" '[$first[0].tests[] | select(.points > 0)] as $shipped |
        [.tests[] | select(.points > 0 and .outcome == "failed") | . as $test |
            select(any($shipped[]; .name == $test.name and .outcome == "failed") | not) |
            select(any($shipped[]; .task == $test.task and .outcome == "passed")) | .task] |
        unique | map(tostring) | join(" ")' "$result"
}

check_hidden() {
    case $variant in mistakes/*) return ;; esac
    run_hidden
    wanted='all(.tests[]; .outcome == "passed" or .points == 0)'
    [ "$variant" != skeleton ] || wanted='100 * .score <= 40 * .max'
    expect "the hidden tests to give $wanted" result_has "$wanted"
    echo "ok - $lab: $variant scores $(jq .score "$result") in the hidden tests"
}

check_look_up() {
    tasks=$(field Unseen)
    expect 'a Thought line' [ "$(field Thought)" ]
    lab_make test
    expect "no warning, and make test to give all the points of tasks $tasks" result_has ".warnings == \"\" and
        all(.tests[]; .outcome == \"passed\" or .points == 0 or (.task | IN($(echo "$tasks" | tr ' ' ,)) | not))"
    cp "$result" "$work/shipped.json"
    run_hidden
    expect "it to lose tasks $tasks on unseen inputs, not \"$(lost_tasks)\"" [ "$(lost_tasks)" = "$tasks" ]
    echo "ok - $lab: $variant passes tasks $tasks in make test, and loses them on unseen inputs"
}

# A lab whose skeleton is right but slow says so in its Makefile, with SKELETON := slow. Of an
# instructor's lab, only what the grader needs is asked.
check_skeleton() {
    most=20
    [ "$mode" != own ] || most=40
    ! grep -q '^SKELETON := slow' "labs/$lab/Makefile" || most=40
    expect 'make test to fail' fails lab_make test
    expect 'no warning, and every test to build and run' result_has \
        '.warnings == "" and .not_run == 0 and all(.tests[]; .built)'
    expect "at most $most% of the points" result_has "100 * .score <= $most * .max"
    # shellcheck disable=SC2016 # jq's variable
    [ "$mode" = own ] || expect 'just the stretch tasks to be "not started"' result_has '.tests | group_by(.task) |
        all(all(.points == 0) as $is_stretch | all((.not_started == true) == $is_stretch))'
    todo=$(cd "$work/files" && grep -Hn 'TODO(task 1)' -- * | sed 1q | cut -d: -f1,2)
    expect 'a pointer to the first TODO' grep -F "TODO at ${todo:-that is missing}." "$output"
    echo "ok - $lab: the skeleton builds cleanly, scores $(jq .score "$result") and points to $todo"
}

# Long lines are folded, so any run of spaces and line breaks counts as one space.
was_told() {
    tr -s ' \n' ' ' <"$output" | grep -F -- "$(printf '%s' "$1" | tr -s ' ')"
}

check_mistake() {
    test=$(field Caught-by)
    expect 'a Thought line and a Caught-by line' [ "${test:+$(field Thought)}" ]
    expect "$test to fail" fails lab_make test ONLY="$test"
    # A stretch task has no points. Nor has a test that leaves things to chance, which proves nothing.
    builds=true
    [ "$(field Builds)" != no ] || builds=false
    expect "it to fail $test for certain, with built = $builds" result_has ".tests[0] | .built == $builds"' and
        .outcome == "failed" and (.points > 0 or (.checker | IN("native", "helgrind", "gpu") | not))'
    expect "to be told \"$(field Says)\"" was_told "$(field Says)"
    echo "ok - $lab: $variant is caught by $test"
}

# Only the reading's lines quote code, and each is indented by eight.
names_racing_line() {
    ! lab_make "$1" && grep -E '^ {8}(one thread|another| +and before).* [a-z_]+\.c:[0-9]+ ' "$output" |
        grep -F -- "$(field Race)"
}

# A lab of locks made from atomics says HELGRIND := misjudges. There the tools must own up to that.
judges_right_answer() {
    if grep -q '^HELGRIND := misjudges' "labs/$lab/Makefile"; then
        lab_make "$1" || grep 'cannot see ordering that comes from atomics' "$output"
    else
        lab_make "$1"
    fi
}

# check_tools RUNS
check_tools() {
    grep -q '^CHECKER(helgrind)' "labs/$lab"/tests/* || return 0
    case $variant in
    skeleton) return ;;
    mistakes/*) [ -n "$(field Race)" ] || return 0 ;;
    esac
    for tool in helgrind drd; do
        for run in $(seq "$1"); do
            case $variant in
            mistakes/*) expect "make $tool to name the racing line in run $run" \
                names_racing_line "$tool" ;;
            *) expect "make $tool to be silent in run $run" judges_right_answer "$tool" ;;
            esac
        done
        echo "ok - $lab: make $tool judges $variant rightly in $1 of $1 runs"
    done
}

# Nothing is run, so this needs no GPU. It has a harness of its own, since that records the GPU.
check_with_nvcc() {
    has_program bench.cu || return 0
    if ! command -v nvcc >/dev/null; then
        echo "ok - $lab: nvcc builds $variant # skip nvcc is not installed"
        return
    fi
    flock "build/checks/$lab/nvcc.lock" make -C "labs/$lab" gpu-programs GPU=sm_90 FROM="../../$work/files" \
        BUILD="../../$work" HARNESS="../../build/checks/$lab/nvcc-harness" >"$output" 2>&1
    expect 'nvcc to build it' [ $? -eq 0 ]
    expect 'no warning or error from nvcc' fails grep -iE 'warning|error' "$output" "$work"/checked/gpu/*.log
    echo "ok - $lab: nvcc builds $variant, with its GPU tests and benchmark"
}

# Sectors per request, and wavefronts of shared memory, are within 5% of the H100's for each launch.
check_counts() {
    has_program once.cu || return 0
    expect 'make counts to succeed' lab_make counts PLOTS="../../$work"
    [ "$mode" != own ] || [ -f "solutions/$lab/h100-counts.csv" ] || return 0
    paste -d , "solutions/$lab/h100-counts.csv" "$work/counts.csv" >"$output"
    expect "the H100's counts (left) and the checker's to agree" \
        awk -v merged="$(grep -c '^SHARED_LOADS := merged' "labs/$lab/Makefile")" \
        -f autograder/tests/counts-agree.awk "$output"
    echo "ok - $lab: the checker's counts agree with an H100's"
}

# needs FILE OTHER: whether the reference's FILE uses a name that OTHER defines.
needs() {
    { nm -uP "$work"/checked/*/"${1%.*}.o" | cut -d ' ' -f 1 | sort -u
      nm -gP --defined-only "$work"/checked/*/"${2%.*}.o" | awk '$2 ~ /^[TDBR]$/ { print $1 }' | sort -u
    } | sort | uniq -d | grep -q .
}

# tasks_needing FILE: those with a TODO in it, or in a file that calls into it.
tasks_needing() {
    for user in $(printf '%s\n' "$uses" | awk -v file="$1" '{ from[NR] = $1; to[NR] = $2 } END {
        for (reached[file] = 1; round++ < NR; ) for (n = 1; n <= NR; n++) if (to[n] in reached) reached[from[n]] = 1
        for (name in reached) print name }'); do
        sed -n 's/.*TODO(task \([0-9]*\)).*/\1/p' "labs/$lab/$user"
    done | sort -u
}

# A test that links has the reference's code, and so passes as before: there is no need to run it.
tasks_without_program() {
    for test in "labs/$lab"/tests/*.c*; do
        checker=$(sed -n 's/^CHECKER(\(.*\));/\1/p' "$test")
        # These two score nothing, and run all of a lab's files together.
        [ "$checker" = gpu ] || [ "$checker" = native ] || [ -x "$work/checked/$checker/$(basename "${test%.*}")" ] ||
            sed -n 's/^TASK(\(.*\));/\1/p' "$test"
    done | sort -u
}

check_broken_files() {
    files=$(student_files "$lab" | tr ' ' '\n' | grep -v '\.h$')
    uses=$(for file in $files; do for other in $files; do ! needs "$file" "$other" || echo "$file $other"; done; done)
    for file in $files; do
        write_files
        echo 'this is not C' >>"$work/files/$file"
        expect "the build to go on without $file" lab_make programs
        lost=$(tasks_without_program | xargs)
        expect "a broken $file to cost some task" [ "$lost" ]
        for task in $lost; do
            expect "a broken $file not to cost task $task" [ "$(tasks_needing "$file" | grep -x "$task")" ]
        done
    done
    echo "ok - $lab: a file that does not compile costs only the tasks that need it"
}

# The rest of the full tier goes on from the quick tier's builds.
case $mode:$variant in
rest:reference | rest:skeleton) ;;
*) start_from_reference ;;
esac
write_files
case $mode:$variant in
*:broken)
    check_broken_files
    exit
    ;;
races:*)
    check_tools "${RUNS:-10}"
    exit
    ;;
rest:reference | rest:skeleton) ;;
*:skeleton) check_skeleton ;;
*:mistakes/*) if [ -n "$(field Unseen)" ]; then check_look_up; else check_mistake; fi ;;
*) check_right_answer ;;
esac
[ "$mode" != quick ] || exit 0
check_hidden
case $variant in mistakes/*) ;; *) check_with_nvcc ;; esac
[ "$variant" != reference ] || check_counts
check_tools 1
