#!/bin/sh
# check.sh KIT FILE.cu [ARGUMENT]...
# What `labkit check cuda` runs. The program itself reads LABKIT_COUNTS.
set -eu
kit=$1 checker=cuda file=$2
shift 2
# shellcheck source=autograder/checkers/build-program.sh
. "$kit/autograder/checkers/build-program.sh"
status=0
"$WORK/program" "$@" || status=$?
[ "$status" -gt 2 ] || exit "$status"
echo "Could not check it in full: it was stopped, with status $status." >&2
exit 2
