#!/bin/sh
# sanitize.sh PROGRAM
# Runs each of compute-sanitizer's tools on a lab's once.cu, at a size that leaves partial blocks.
set -eu
if ! command -v compute-sanitizer >/dev/null; then
    echo 'compute-sanitizer is not on your PATH. It comes with the CUDA Toolkit.' >&2
    echo 'That costs no points: make test looks for the same faults on the CPU.' >&2
    exit 1
fi

faults=0
for tool in memcheck racecheck synccheck initcheck; do
    if said=$(compute-sanitizer --tool "$tool" --error-exitcode 1 --print-limit 3 \
        --show-backtrace device "$1" awkward 2>&1); then
        echo "ok    $tool"
        continue
    fi
    case $said in
    *'Device not supported'* | *'Failed to initialize'* | *'Unable to find injection'*)
        printf '%s\n\n' "$said" | sed 4q >&2
        echo 'compute-sanitizer cannot attach to this GPU. That costs no points.' >&2
        exit 1
        ;;
    esac
    printf 'FAIL  %s\n\n' "$tool"
    printf '%s\n\n' "$said" | sed 's/^=*/     /; 40q'
    faults=1
done
exit "$faults"
