#!/bin/sh
# check.sh KIT FILE.c [ARGUMENT]...
# What `labkit check threads` runs, with its options in LABKIT_ variables.
set -eu
kit=$1 checker=threads file=$2
shift 2

# The model stands in for gcc's OpenMP library. clang calls another.
# shellcheck disable=SC2086 # CC may hold several words
if grep -qE '#[[:space:]]*(pragma[[:space:]]+omp|include[[:space:]]*<omp\.h>)' -- "$file" &&
    ${CC:-cc} --version 2>&1 | grep -qi clang && command -v gcc >/dev/null; then
    export CC=gcc
fi
# shellcheck source=autograder/checkers/build-program.sh
. "$kit/autograder/checkers/build-program.sh"
printf '%s\n' "${said:-}" | grep -A1 ': warning: this task ' >&2 || true
"$WORK/program" "${LABKIT_SCHEDULES:-2000}" "$LABKIT_SEED" "$LABKIT_REPLAY" \
    "$(basename -- "$file" .c)" "$@" || exit $(($? == 1 ? 1 : 2))
