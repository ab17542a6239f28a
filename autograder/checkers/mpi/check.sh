#!/bin/sh
# check.sh KIT FILE.c [ARGUMENT]...
# What `labkit check mpi` runs, with its options in LABKIT_ variables.
set -eu
kit=$1 checker=mpi file=$2
shift 2
# shellcheck source=autograder/checkers/build-program.sh
. "$kit/autograder/checkers/build-program.sh"

# Each order of arrival reads the input again, so a pipe or a terminal is read to its end first. That
# could take for ever, so it is done only for a program that has a use for it.
if [ ! -f /dev/stdin ] && sh "$kit/autograder/runner/scripts/symbols.sh" needed "$WORK/program.o" |
    grep -qE '(^|_)(stdin|scanf|getchar)$'; then
    [ ! -t 0 ] || echo "Type the program's input, then Ctrl-D." >&2
    cat >"$WORK/input"
    exec <"$WORK/input"
fi
"$cache/build/check-mpi" "${LABKIT_RANKS:-4}" "$LABKIT_SEED" "$LABKIT_REPLAY" "$WORK/program" "$@" ||
    exit $(($? == 1 ? 1 : 2))
