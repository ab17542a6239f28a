#!/bin/sh
# suite.sh COMMAND...
# Runs one suite beside others, and prints its TAP in one piece when it ends. A suite that dies has
# failed, even if it printed no failure.
set -eu
output=$(mktemp)
trap 'rm -f "$output"' EXIT
start=$(date +%s)
"$@" >"$output" 2>&1 </dev/null || echo "not ok - $* ended with status $?" >>"$output"
for name; do :; done
echo "# ${name##*/} took $(($(date +%s) - start)) s" >>"$output"
flock build/checks/output.lock cat "$output"
