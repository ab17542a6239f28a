#!/bin/sh
# Runs every lab's benchmark on its reference.
set -eu
. autograder/tools/variants.sh
labs=$(list_labs)
unset MAKEFLAGS
for lab in $labs; do
    printf '\n== %s ==\n\n' "$lab"
    make -s -C "labs/$lab" bench FROM=solution
done
