#!/bin/sh
# perf.sh FOLDER SURVEY [c2c]
# Runs FOLDER/bench under perf, with the counters that this machine has. With c2c it also asks the
# processor which cache lines moved between cores.
set -eu
folder=$1 survey=$2 wants=${3:-}
# shellcheck source=autograder/rules/bench/run.sh
. "$(dirname "$0")/run.sh"

if ! perf --version >/dev/null 2>&1; then
    echo 'perf is not installed, or does not fit this kernel. It costs no points.' >&2
    echo 'On Debian: sudo apt install linux-perf. On Ubuntu: sudo apt install linux-tools-generic' >&2
    exit 1
fi
if ! refusal=$(perf stat -e task-clock true 2>&1); then
    printf '%s\n\n' "$refusal" | sed 4q >&2
    echo 'This machine does not let you use perf. It costs no points.' >&2
    echo 'An administrator can allow it with: sudo sysctl kernel.perf_event_paranoid=1' >&2
    exit 1
fi

events=task-clock,context-switches,cpu-migrations,page-faults
if perf stat -x, -e instructions true 2>&1 | grep -q '^[0-9]'; then
    events=$events,cycles,instructions,cache-misses,branch-misses
else
    echo 'This machine offers no hardware counters (few virtual machines do), so cycles and cache'
    echo "misses are left out. The kernel's own counts and sampling by the clock still work."
fi
if perf stat -x, -e task-clock true 2>&1 | grep -q 'task-clock:u'; then
    echo 'You may watch user code only, so context switches read 0 and kernel time is left out.'
fi

echo 'The benchmark runs twice: once to count, and once to sample.'
echo
benchmark perf stat -e "$events"
echo 'Running it again to sample where the time goes...'
benchmark perf record --quiet --no-buildid-cache -e cpu-clock -F 999 -o perf.data >/dev/null
perf report --stdio --quiet -i "$folder/perf.data" --sort dso,symbol 2>/dev/null | grep '%' | sed 12q
echo
echo "For the whole profile: perf report -i $folder/perf.data"
[ "$wants" = c2c ] || exit 0

echo
if ! refusal=$(perf c2c record -- --no-buildid-cache -o "$folder/c2c.data" true 2>&1); then
    printf 'perf c2c does not work here. It says: %s\n' "$(printf '%s\n' "$refusal" | grep . | sed 2q)"
    echo 'It needs a processor that samples loads and stores (Intel PEBS, AMD IBS or Arm SPE), which few'
    echo 'virtual machines pass on, and often root. Without it, the profile above shows where the time goes,'
    echo 'and a failing make test draws the cache line that the threads fight over.'
    exit 0
fi
echo 'Running it once more, to find the cache lines that moved between cores...'
if ! refusal=$(benchmark perf c2c record -- --no-buildid-cache -o c2c.data 2>&1 >/dev/null &&
    perf c2c report --stdio -i "$folder/c2c.data" 2>&1 >"$folder/c2c.txt"); then
    printf 'perf c2c failed. It says:\n%s\n' "$refusal" >&2
    exit 1
fi
sed -n '/Shared Data Cache Line Table/,$p' "$folder/c2c.txt" | cut -c 1-160 | sed 16q
echo
echo 'A HITM is a load that found its line modified in the cache of another core.'
echo "For the whole report, with offsets and source lines: $folder/c2c.txt"
