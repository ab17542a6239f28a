#!/bin/sh
# run.sh [races | soak | sanitize | aarch64]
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
unset MAKEFLAGS MFLAGS MAKELEVEL FROM ONLY SEED TIMEOUT JOBS BUILT_OBJECTS

log=$(mktemp)
trap 'rm -f "$log"' EXIT

# A finding ends labkit with a status that no test expects. Some containers and kernels let no
# sanitized program run.
use_sanitized() {
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
    for _ in $(seq 20); do
        timeout 60 build/sanitized/labkit --help >/dev/null 2>&1 || return
    done
    export LABKIT="$PWD/build/sanitized/labkit"
}

# Builds each lab's harness, and packs the objects that this brought up to date, for reuse_objects.
# A lab whose tests do not build is reported when it is checked.
offer_objects() {
    export BUILT_OBJECTS="$PWD/build/checks/objects.tar"
    for lab in $(LAB='' list_labs); do
        set -- -C "labs/$lab" HARNESS=../../build/checks/harness
        ! make "$@" harness >/dev/null 2>&1 || make "$@" --dry-run --always-make all-harness
    done | sed -n 's|.* -o [./]*build/checks/harness/\(autograder/.*\.o\)$|\1|p' | sort -u |
        tar -C build/checks/harness --transform 's/o$/c.built/' -cf "$BUILT_OBJECTS" -T -
}

bats_suites() {
    printf 'bats --tap --print-output-on-failure %s\n' "$@"
}

lab_suites() {
    for lab in $labs; do echo "$* $lab"; done
}

# run_suites AT-ONCE: runs each line of the input.
run_suites() {
    xargs -r -L 1 -P "$1" sh autograder/tests/suite.sh
}

# The pipe would hide this part's status, and the tests so far would pass for all of them.
run_all() (
    trap '[ $? -eq 0 ] || echo "not ok - the run stopped before its end"' EXIT
    # shellcheck disable=SC2046 # the names have no spaces
    case $mode:${LAB:-} in
    test:)
        if use_sanitized; then
            echo 'ok - labkit is tested under ASan and UBSan'
        else
            echo 'ok - labkit is tested under ASan and UBSan # skip they do not work here'
        fi
        offer_objects
        # Some bats files mostly wait, hence one suite more than cores. The labs come last, since
        # one lab alone can keep every core busy.
        { bats_suites autograder/tests/*/*.bats && lab_suites sh autograder/tests/lab.sh test; } |
            run_suites $(($(nproc) + 1))
        ;;
    sanitize:*)
        use_sanitized || echo 'not ok - ASan and UBSan do not work here'
        offer_objects
        bats_suites $(grep -lE 'labkit (grade|report|show|export|bundle|doctor|handouts)' autograder/tests/*/*.bats) |
            run_suites "$(nproc)"
        ;;
    aarch64:*) lab_suites sh autograder/tests/aarch64/lab.sh | run_suites 1 ;;
    soak:*) lab_suites sh autograder/tests/soak.sh | run_suites 1 ;;
    *) lab_suites sh autograder/tests/lab.sh "$mode" | run_suites 1 ;;
    esac
)

mkdir -p build/checks/harness
run_all 2>&1 | tee "$log"

echo
awk '/^not ok/ { failed++; print }
     /^ok .*# skip/ { skipped++; next }
     /^ok/ { passed++ }
     END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
           exit failed > 0 || passed == 0 }' "$log"
