#!/bin/sh
# perf.sh FOLDER
# Runs FOLDER/bench under perf, with the counters that this machine has.
set -eu
folder=$1
cd "$folder"
if [ -f start.sh ]; then set -- sh ./start.sh ./bench; else set -- ./bench; fi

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
perf stat -e "$events" "$@"
echo 'Running it again to sample where the time goes...'
perf record --quiet --no-buildid-cache -e cpu-clock -F 999 -o perf.data "$@" >/dev/null
perf report --stdio --quiet -i perf.data --sort dso,symbol 2>/dev/null | grep '%' | sed 12q
echo
echo "For the whole profile: perf report -i $folder/perf.data"
