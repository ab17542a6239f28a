#!/bin/sh
# check-editor.sh PATH...
# Runs clangd on every C and CUDA source and header at or below those paths, which are in a week's
# folder. Prints each error, and a count. It leaves out autograder/ and build/, which students do
# not open.
set -eu
[ $# -gt 0 ] || { echo 'Usage: check-editor.sh PATH...' >&2 && exit 2; }
files=$(mktemp)
trap 'rm -f "$files"' EXIT
find "$@" -type d \( -name autograder -o -name build -o -name .history \) -prune -o \
    -type f \( -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' -o -name '*.hpp' \) -print0 >"$files"

# The whole file is parsed. --check-lines only limits where clangd tries its refactorings.
# shellcheck disable=SC2016 # for the inner shell to expand
xargs -0 -r -n 1 -P "$(nproc)" sh -c '
    if errors=$(clangd --check="$1" --check-lines=1 --log=error 2>&1); then
        echo passed
    else
        printf "%s:\n%s\n" "$1" "$errors" >&2
        echo failed
    fi' sh <"$files" |
    awk '{ count[$1]++ }
         END { printf "%d passed, %d failed\n", count["passed"], count["failed"]
               exit count["failed"] > 0 || NR == 0 }'
