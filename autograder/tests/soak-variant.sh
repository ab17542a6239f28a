#!/bin/sh
# soak-variant.sh STEP LAB VARIANT
# STEP is build, or a condition to run in: idle, pinned (to core number $SLOT of ours) or busy.
# Every run must say the same, word for word, as the first one did. With BRIEF set, a mistake
# runs only the test that catches it.
set -u
step=$1
lab=$2
variant=$3
runs=${RUNS:-20}
. autograder/tests/checks.sh

only=
case ${BRIEF:-}:$variant in ?*:mistakes/*) only=$(field Caught-by) ;; esac

if [ "$step" = build ]; then
    write_files
    expect 'it to build' lab_make programs ONLY="$only"
    exit
fi

if [ "$step" = pinned ]; then
    core=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , '\n' |
        awk -F - '{ for (core = $1; core <= $NF; core++) print core }' | sed -n "$((SLOT + 1))p")
    expect "to be pinned to core $core" taskset -cp "$core" $$
fi

for run in $(seq "$runs"); do
    lab_make test --assume-old=programs ONLY="$only"
    expect "a result from $step run $run" mv "$result" "$work/run-$step-$run.json"
done

case $variant in
skeleton) wanted='.score < 100' ;;
mistakes/*) wanted="any(.tests[]; .name == \"$(field Caught-by)\" and .outcome == \"failed\")" ;;
*) wanted='.score == 100' ;;
esac
case $variant in mistakes/*) [ -z "$(field Unseen)" ] || wanted='.score > 0' ;; esac
expect "every $step run to have $wanted" jq -se "all(.not_run == 0 and $wanted)" "$work/run-$step"-*.json
jq -s 'map([.score, (.tests[] | select(.checker != "native" and .checker != "gpu") | [.name, .outcome, .seed, .trying, .cause])]) |
       unique' "$work"/run-*.json >"$output"
expect "every $step run to say what the others did" jq -e 'length == 1' "$output"
echo "ok - $lab: $variant scores $(jq '.[0][0]' "$output")${only:+ on $only} in $runs of $runs $step runs"
