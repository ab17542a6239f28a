#!/bin/sh
# lab.sh MODE LAB
# Checks a lab's shape, then each of its variants, several at a time. Prints TAP. The quick tier has
# only the reference and the skeleton.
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

has_parts() {
    for part in "labs/$lab/README.md" "labs/$lab/aims.md" "labs/$lab/answers.md" \
        "labs/$lab"/bench.c* "solutions/$lab/answers.md"; do
        [ -s "$part" ] || return
    done
    [ "$(readlink "labs/$lab/solution")" = "../../solutions/$lab" ]
}

has_variants() {
    [ "$(list_variants "$lab" | grep -c "^$1/")" -ge "$2" ]
}

every_test_has_hints() {
    printf '%s\n' "$listing" | awk -F '\t' '$3 > 0 && $5 < 2 { print "# " $1; bad = 1 } END { exit bad }'
}

text_states_points() {
    printf '%s\n' "$listing" | awk -F '\t' '{ sum[$2] += $3 } END { for (t in sum) print t, sum[t] }' |
        while read -r task points; do
            grep -q "^#* Task $task\..*($points points)" "labs/$lab/README.md" || return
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
if [ "$mode" = quick ] || [ "$mode" = full ]; then
    report 'has a lab text, aims, answers, a bench and a link to its solution' has_parts
    report 'has five mistakes or more' has_variants mistakes 5
    report 'has an alternative' has_variants alternatives 1
    report 'has two hints or more for every test with points' every_test_has_hints
    report "the lab text's points are the tests' points" text_states_points
fi
# The reference comes first, since the others start from what it built.
sh autograder/tests/variant.sh "$mode" "$lab" reference
[ "$mode" != quick ] || exec sh autograder/tests/variant.sh "$mode" "$lab" skeleton
{ list_variants "$lab" | grep -vx reference && { [ "$mode" = races ] || echo broken; }; } |
    xargs -n 1 -P "$(nproc)" sh autograder/tests/variant.sh "$mode" "$lab"
