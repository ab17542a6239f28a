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

# The container's memory limit in bytes, and how many processes the kernel has killed for going over
# it. The first file of each pair is from version 2 of control groups, and the second from version 1.
cgroup=${CGROUP_ROOT:-/sys/fs/cgroup}
memory_limit() {
    grep -hsx '[0-9]\+' "$cgroup/memory.max" "$cgroup/memory/memory.limit_in_bytes" | head -n 1 || true
}
memory_kills() {
    grep -hs '^oom_kill ' "$cgroup/memory.events" "$cgroup/memory/memory.oom_control" || true
}

# A test may use 2 GiB, and the runner and the grader need some too.
memory_is_short() {
    limit=$(memory_limit)
    [ -n "$limit" ] && [ "$limit" -lt $((2560 << 20)) ]
}

mkdir -p "$root/results"
no_score 'the autograder did not finish.'

# Without bubblewrap, which a container seldom allows, only these keep a student's code out.
chmod go-rwx "$root/source" "$root/results" "$root/submission_metadata.json"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/class/student"
[ ! -d "$root/submission" ] || cp -RP "$root/submission/." "$work/class/student"

if memory_is_short; then
    echo "This container has $((limit >> 20)) MiB. Choose 3 GB or more in Autograder Settings." >&2
fi
kills=$(memory_kills)
ended=0
timeout --kill-after 10 "$(cat "$root/source/seconds")" "$labkit" grade "$work/class" --from folders \
    --lab "$(basename "$root"/source/kit/labs/*)" --out "$work/out" -j 1 --allow-weak-isolation ||
    ended=$?

if memory_is_short && [ "$(memory_kills)" != "$kills" ]; then
    no_score 'the autograder has less memory than a test may use, and it ran out.'
    exit 1
fi

# Time may run out while a test that timed out is being tried again. The first outcome then stands.
if ! "$labkit" export gradescope "$root/submission_metadata.json" --out "$work/out" --to "$results"; then
    case $ended in
    124 | 137) no_score 'time ran out. If make test is slow for you too, look for an endless loop.' ;;
    esac
    exit 1
fi
