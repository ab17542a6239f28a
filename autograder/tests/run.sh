#!/bin/sh
# run.sh [races | soak | sanitize]
# Runs the kit's tests, which all speak TAP, and totals them. With LAB set, checks only that lab.
set -eu
. autograder/tools/variants.sh
mode=${1:-test}
labs=
[ "$mode" = sanitize ] || labs=$(list_labs)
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

# A finding ends labkit with a status that no test expects. Some containers and kernels let no
# sanitized program run.
use_sanitized() {
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
    for _ in $(seq 20); do
        timeout 60 build/sanitized/labkit --help >/dev/null 2>&1 || return
    done
    export LABKIT="$PWD/build/sanitized/labkit"
}

run_bats() {
    suite bats --tap --print-output-on-failure "$@"
}

{
    for lab in $labs; do
        case $mode in
        soak) suite sh autograder/tests/soak.sh "$lab" ;;
        *) suite sh autograder/tests/lab.sh "$mode" "$lab" ;;
        esac
    done
    if [ "$mode" = test ] && [ -z "${LAB:-}" ]; then
        if use_sanitized; then
            echo 'ok - labkit is tested under ASan and UBSan'
        else
            echo 'ok - labkit is tested under ASan and UBSan # skip they do not work here'
        fi
        run_bats autograder/tests
    elif [ "$mode" = sanitize ]; then
        suite use_sanitized
        # shellcheck disable=SC2046 # the names have no spaces
        run_bats $(grep -lE 'labkit (grade|report|show|export|bundle|doctor|handouts)' autograder/tests/*.bats)
    fi
} 2>&1 | tee "$log"

echo
awk '/^not ok/ { failed++; print }
     /^ok .*# skip/ { skipped++; next }
     /^ok/ { passed++ }
     END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
           exit failed > 0 || passed == 0 }' "$log"
