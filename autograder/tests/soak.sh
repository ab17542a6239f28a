#!/bin/sh
# soak.sh LAB
# Builds each variant of a lab once, then runs its tests $RUNS times in each of three conditions.
set -eu
. autograder/tools/variants.sh
lab=$1
cores=$(nproc)
[ -e /dev/nvidiactl ] || export GPU=no
export RUNS="${RUNS:-20}"

# for_each STEP AT-ONCE: each line of the input has a variant, and may have further arguments.
for_each() {
    xargs -L 1 -P "$2" --process-slot-var=SLOT sh autograder/tests/soak-variant.sh "$1" "$lab"
}

# soak CONDITION AT-ONCE
soak() {
    for variant in $(list_variants "$lab"); do seq -f "$variant $1 %g" "$RUNS"; done | for_each run "$2"
    list_variants "$lab" | sed "s/\$/ $1/" | for_each judge "$cores"
}

make -s -C "labs/$lab" harness HARNESS=../../build/checks/harness
echo reference | for_each build 1
list_variants "$lab" | grep -vx reference | for_each build "$cores"
soak idle 1
soak pinned "$cores"

# Each loop ends by itself if this script is killed.
loops=
for _ in 1 2 3 4; do
    while kill -0 $$; do :; done >/dev/null 2>&1 &
    loops="$loops $!"
done
# shellcheck disable=SC2064 # the list is complete
trap "kill $loops" EXIT
soak busy $((6 * cores))
