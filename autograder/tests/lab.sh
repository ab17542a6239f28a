#!/bin/sh
# lab.sh MODE LAB
# Checks a lab's shape, then each of its variants, several at a time. Prints TAP. The quick tier has
# only the reference and the skeleton. The mode "own" is the full tier for an instructor's lab, which
# is only advised to have some of what the kit's must.
set -eu
. autograder/tools/variants.sh
mode=$1
lab=$2

# Without a GPU, nvcc would only repeat for each mistake what check_with_nvcc does.
[ -e /dev/nvidiactl ] || export GPU=no

# report DESCRIPTION COMMAND...
report() {
    description=$1
    shift
    if "$@"; then echo "ok - $lab: $description"; else echo "not ok - $lab: $description"; fi
}

# advise DESCRIPTION ADVICE COMMAND...
advise() {
    description=$1 advice=$2
    shift 2
    if [ "$mode" != own ]; then
        report "$description" "$@"
    elif "$@" >/dev/null; then
        echo "ok - $lab: $description"
    else
        echo "advice - $lab: $advice"
    fi
}

has_files() {
    for file; do
        [ -s "$file" ] || { echo "# $file is missing or empty." && return 1; }
    done
}

has_link() {
    [ "$(readlink "labs/$lab/solution")" = "../../solutions/$lab" ] ||
        { echo "# To make it: ln -sfn ../../solutions/$lab labs/$lab/solution" && return 1; }
}

names_itself() {
    grep -qE "^LAB *:?= *$lab\s*\$" "labs/$lab/Makefile"
}

# The top level has the student's files, headers, text, an example and figures.
is_tidy() {
    for file in "labs/$lab"/*.c "labs/$lab"/*.cu "labs/$lab"/*.gp; do
        case " $(student_files "$lab") example.c example.cu *.c *.cu *.gp " in
        *" ${file##*/} "*) ;;
        *) echo "# $file belongs in bench/ or tests/." && return 1 ;;
        esac
    done
}

has_variants() {
    [ "$(list_variants "$lab" | grep -c "^$1/")" -ge "$2" ]
}

every_test_has_hints() {
    printf '%s\n' "$listing" | awk -F '\t' '$3 > 0 && $5 < 2 { print "# " $1; bad = 1 } END { exit bad }'
}

has_total() {
    [ "$(printf '%s\n' "$listing" | awk -F '\t' '{ sum += $3 } END { print sum }')" -eq "$1" ]
}

text_states_points() {
    printf '%s\n' "$listing" | awk -F '\t' '{ sum[$2] += $3 } END { for (t in sum) print t, sum[t] }' |
        while read -r task points; do
            grep -q "^#* Task $task\..*($points points\?)" "labs/$lab/README.md" && continue
            echo "# labs/$lab/README.md needs a heading such as: ## Task $task. Title ($points points)"
            return 1
        done
}

# All variants of all labs share one harness, as a class does, so one lab at a time may add to it.
harness_make() {
    flock build/checks/harness.lock make -s -C "labs/$lab" "$@" HARNESS=../../build/checks/harness
}

mkdir -p build/checks
listing=$(harness_make list)
harness_make harness
[ "$mode" = quick ] || harness_make harness HIDDEN=1
if [ "$mode" = quick ] || [ "$mode" = full ] || [ "$mode" = own ]; then
    report 'has a lab text, aims, answers and hints' has_files "labs/$lab/README.md" "labs/$lab/aims.md" \
        "labs/$lab/answers.md" "labs/$lab/hints.md"
    report 'has a link to its solution' has_link
    report "its Makefile says LAB := $lab" names_itself
    advise 'has a marking guide' "write a marking guide for the questions, in solutions/$lab/answers.md" \
        has_files "solutions/$lab/answers.md"
    advise 'has a benchmark' 'add a benchmark, so that students can measure their code' \
        has_program bench.c bench.cu
    advise 'has five mistakes or more' 'add mistakes, five or more, to see that the tests catch them' \
        has_variants mistakes 5
    advise 'has an alternative' 'add an alternative, to see that another right answer passes' \
        has_variants alternatives 1
    advise 'has two hints or more for every test with points' 'give each test with points two hints or more' \
        every_test_has_hints
    report "the lab text's points are the tests' points" text_states_points
    [ "$mode" = own ] || report "has only the student's sources at its top level" is_tidy
    # With LAB set, the lab may be a new one, with any total.
    [ -n "${LAB:-}" ] || report 'has 100 points' has_total 100
fi
# The reference comes first, since the others start from what it built.
sh autograder/tests/variant.sh "$mode" "$lab" reference
[ "$mode" != quick ] || exec sh autograder/tests/variant.sh "$mode" "$lab" skeleton
{ list_variants "$lab" | grep -vx reference && { [ "$mode" = races ] || echo broken; }; } |
    xargs -n 1 -P "$(nproc)" sh autograder/tests/variant.sh "$mode" "$lab"
