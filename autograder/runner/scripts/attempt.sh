#!/bin/sh
# attempt.sh OUTPUT.log COMMAND...
# Runs a build step that student code can break. OUTPUT exists afterwards only if the step worked.
# The log has one of these numbers, and then what the step printed.
#   0  It worked.
#   1  The compiler or the linker found an error in the code.
#   2  It failed, three times, with no sign that the code is to blame. The next make tries again.
#   3  A checker refused the file.
#   4  It went over a limit that is set here.
set -u
log=$1
output=${log%.log}
shift
[ -d "${log%/*}" ] || mkdir -p "${log%/*}" || exit
export LC_ALL=C

code_errors=':[0-9]+: (fatal )?[eE]rror: |\([0-9]+\): error|^(ptxas|nvlink) .*error|undefined (reference|symbol)'
code_errors=$code_errors'|multiple definition|duplicate symbol|relocation (truncated|overflow)|TLS .*mismatches'
machine_errors="(No space left on device|Disk quota exceeded|Input/output error|Read-only file system"
machine_errors="$machine_errors|Cannot allocate memory|Too many open files( in system)?|Stale file handle"
machine_errors="$machine_errors|Resource temporarily unavailable|Permission denied|Broken pipe)'?\$"
machine_errors="$machine_errors|signal terminated program|terminated with signal|internal compiler error"
over_limits='CPU time limit exceeded|out of memory allocating [0-9]{10}'
# gcc 14 refuses these, and earlier ones have no option that would.
now_errors="'return' with (no value, in function returning non-void|a value, in function returning void)"
now_errors="$now_errors|parameter names \\(without types\\) in function declaration"

# Fails if the search does, so that a grep that cannot run blames nobody.
said_has() {
    printf '%s\n' "$said" | grep -aqE -e "$1"
}

said_lacks() {
    said_has "$1"
    [ $? -eq 1 ]
}

# Runs the step, and ends with its exit status on a line of its own. The limits are far above any
# honest need; they stop a file that includes /dev/zero, say.
# shellcheck disable=SC3045 # dash, bash and BusyBox all have these options
run_step() (
    ulimit -v 2097152 2>/dev/null
    ulimit -S -t 300 2>/dev/null
    timeout --foreground -s KILL 1200 "$@" 2>&1 </dev/null
    echo "(exit status $?)"
)

# What is printed stays in memory, since a full disk would lose the very words that say so. After a
# flood of warnings, only the first errors are kept.
try() {
    [ ! -e "$output" ] || rm -f "$output"
    whole=$(run_step "$@" | awk '{ last = substr($0, length($0) - 20); line = substr($0, 1, 1000) }
        (size += length(line)) < 60000 || /rror|undefined|multiple/ && errors++ < 20 { print line; last = "" }
        END { print last }')
    said=${whole%"(exit status "*} status=${whole##*"(exit status "}
    if [ "$status" = '0)' ] && [ -n "$said" ] && said_has "warning: ($now_errors)"; then
        said=$(printf '%s\n' "$said" | sed -E "s/warning: ($now_errors)/error: \\1/")
        status='1)'
    fi
    if [ "$status" = '0)' ] && [ -s "$output" ]; then
        verdict=0
    elif [ "$status" = '3)' ]; then
        verdict=3
    elif said_has "$over_limits"; then
        verdict=4
    elif said_has "$code_errors" && said_lacks "$machine_errors"; then
        verdict=1
    else
        verdict=2 said=$whole
    fi
}

for pause in 0.2 1 none; do
    try "$@"
    { [ "$verdict" -eq 2 ] && [ $pause != none ]; } || break
    sleep $pause
done

[ "$verdict" -eq 0 ] || rm -f "$output"
if ! printf '%s\n%s' "$verdict" "$said" >"$log"; then
    rm -f "$log"
    printf '%s\n' "$said" "No test was run: $log cannot be written. Is the disk full?" >&2
    exit 1
fi
[ "$verdict" -ne 2 ] || touch -t 198001010000 "$log"
