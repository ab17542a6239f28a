#!/bin/sh
# nvcc.sh HARNESS CHECKER-LOG FLAG... SOURCE.cu
# Prints what nvcc says of one file: its errors, or the registers of each kernel. It never fails.
set -u
harness=$1 log=$2
shift 2
for source; do :; done
name=$(basename "$source")

# The tests show g++'s own errors.
[ "$(sed 1q "$log")" != 1 ] || exit 0

architecture=sm_90
[ -e "$harness/gpu.absent" ] || [ ! -e "$harness/gpu.found" ] || read -r architecture _ <"$harness/gpu.found"
compile() {
    said=$(LC_ALL=C timeout 60 nvcc -arch="$architecture" -std=c++17 -cubin -Xptxas -v -o /dev/null "$@" 2>&1)
}
# A third of the time for a short file goes on <cmath>'s special functions, which are for the host. So the
# first try leaves them out. Any error comes from the second.
if ! compile -D_GLIBCXX_BITS_SPECFUN_H "$@" && ! compile "$@"; then
    echo "  $name does not compile for $architecture:"
    printf '%s\n' "$said" | sed -n "s|$(dirname "$source")/||; 1,12s/^./    &/p"
    exit 0
fi
printf '%s\n' "$said" | c++filt --no-params | awk -v file="$name" -F "'" '
    /Compiling entry function/ { kernel = $2; sub(/^(void )?(\(anonymous namespace\)::)?/, "", kernel) }
    /bytes spill stores/ { split($0, words, " "); spills = words[5] }
    /Used [0-9]+ registers/ {
        split($0, words, " ")
        printf "  %-14s %-34s %3d registers%s\n", file, kernel, words[5], spills ? ", " spills " bytes spilled" : ""
    }'
