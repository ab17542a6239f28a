#!/bin/bash
# run_autograder: Gradescope runs this as root for each hand-in. Only staff see what it prints.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
labkit=$root/source/kit/build/labkit
results=$root/results/results.json

# no_score WHY: Gradescope takes results without a score for a failure of the autograder.
no_score() {
    printf '{"output_format": "text", "stdout_visibility": "hidden", "output": "%s"}\n' \
        "Not graded: $1 This is not a zero. Please tell the course staff." >"$results.part"
    mv "$results.part" "$results"
}

mkdir -p "$root/results"
no_score 'the autograder did not finish.'

# Without bubblewrap, which a container seldom allows, only these keep a student's code out.
chmod go-rwx "$root/source" "$root/results" "$root/submission_metadata.json"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/class/student"
[ ! -d "$root/submission" ] || cp -RP "$root/submission/." "$work/class/student"

ended=0
timeout --kill-after 10 "$(cat "$root/source/seconds")" "$labkit" grade "$work/class" --from folders \
    --lab "$(basename "$root"/source/kit/labs/*)" --out "$work/out" -j 1 --allow-weak-isolation ||
    ended=$?

# Time may run out while a test that timed out is being tried again. The first outcome then stands.
if ! "$labkit" export gradescope "$root/submission_metadata.json" --out "$work/out" --to "$results"; then
    case $ended in
    124 | 137) no_score 'time ran out. If make test is slow for you too, look for an endless loop.' ;;
    esac
    exit 1
fi
