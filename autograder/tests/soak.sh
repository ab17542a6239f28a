#!/bin/sh
# soak.sh LAB
# Builds each variant of a lab once, then runs all its tests $RUNS times in each of three conditions.
set -eu
. autograder/tools/variants.sh
lab=$1
cores=$(nproc)
[ -e /dev/nvidiactl ] || export GPU=no

# each_variant STEP AT-ONCE
each_variant() {
    list_variants "$lab" |
        xargs -n 1 -P "$2" --process-slot-var=SLOT sh autograder/tests/soak-variant.sh "$1" "$lab"
}

make -s -C "labs/$lab" harness HARNESS=../../build/checks/harness
each_variant build "$cores"
each_variant idle 1
each_variant pinned "$cores"

# Each loop ends by itself if this script is killed.
loops=
for _ in 1 2 3 4; do
    while kill -0 $$; do :; done >/dev/null 2>&1 &
    loops="$loops $!"
done
# shellcheck disable=SC2064 # the list is complete
trap "kill $loops" EXIT
each_variant busy $((2 * cores))
