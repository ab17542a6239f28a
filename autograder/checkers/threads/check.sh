#!/bin/sh
# check.sh KIT FILE.c [ARGUMENT]...
# What `labkit check threads` runs, with its options in LABKIT_ variables.
set -eu
kit=$1 checker=threads file=$2
shift 2
# shellcheck source=autograder/checkers/build-program.sh
. "$kit/autograder/checkers/build-program.sh"
"$WORK/program" "${LABKIT_SCHEDULES:-2000}" "$LABKIT_SEED" "$LABKIT_REPLAY" \
    "$(basename -- "$file" .c)" "$@" || exit $(($? == 1 ? 1 : 2))
