#!/bin/sh
# run.sh [races | soak]
# Runs the kit's tests, which all speak TAP, and totals them. With LAB set, checks only that lab.
set -eu
. autograder/tools/variants.sh
labs=$(list_labs)
mode=${1:-test}
case ${RUNS:-1} in
*[!0-9]* | 0*)
    printf 'RUNS=%s: give a whole number, 1 or more.\n' "$RUNS" >&2
    exit 2
    ;;
esac
# The makes below are a student's own, not parts of the make that started this.
unset MAKEFLAGS MFLAGS MAKELEVEL FROM ONLY SEED TIMEOUT JOBS

log=$(mktemp)
trap 'rm -f "$log"' EXIT

# A suite that dies has failed, even if it printed no failure.
suite() {
    "$@" || echo "not ok - $* ended with status $?"
}

{
    for lab in $labs; do
        case $mode in
        soak) suite sh autograder/tests/soak.sh "$lab" ;;
        *) suite sh autograder/tests/lab.sh "$mode" "$lab" ;;
        esac
    done
    if [ "$mode" = test ] && [ -z "${LAB:-}" ]; then
        suite bats --tap --print-output-on-failure autograder/tests
    fi
} 2>&1 | tee "$log"

echo
awk '/^not ok/ { failed++; print }
     /^ok .*# skip/ { skipped++; next }
     /^ok/ { passed++ }
     END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
           exit failed > 0 || passed == 0 }' "$log"
