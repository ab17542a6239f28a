#!/bin/sh
# attempt.sh OUTPUT.log COMMAND...
# Runs a build step that student code can break. The log's first line is the step's exit status and
# the rest is what it printed. OUTPUT exists afterwards only if the step worked.
set -u
log=$1
output=${log%.log}
shift
[ -d "${log%/*}" ] || mkdir -p "${log%/*}" || exit
[ ! -e "$output" ] || rm -f "$output"

# The limits are far above any honest need; they stop a file that includes /dev/zero, say.
(
    # shellcheck disable=SC3045 # dash, bash and BusyBox all have -v
    ulimit -v 2097152 2>/dev/null
    LC_ALL=C exec timeout --foreground -s KILL 300 "$@"
) >"$log.part" 2>&1 </dev/null
status=$?

[ "$status" -eq 0 ] || rm -f "$output"
{
    echo "$status"
    [ ! -s "$log.part" ] || head -c 65536 "$log.part"
} >"$log" && rm "$log.part"
