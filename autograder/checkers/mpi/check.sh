#!/bin/sh
# check.sh KIT FILE.c [ARGUMENT]...
# What `labkit check mpi` runs, with its options in LABKIT_ variables.
set -eu
kit=$1 checker=mpi file=$2
shift 2
# shellcheck source=autograder/checkers/build-program.sh
. "$kit/autograder/checkers/build-program.sh"
"$cache/build/check-mpi" "${LABKIT_RANKS:-4}" "$LABKIT_SEED" "$LABKIT_REPLAY" "$WORK/program" "$@" ||
    exit $(($? == 1 ? 1 : 2))
