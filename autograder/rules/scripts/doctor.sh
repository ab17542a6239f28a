#!/bin/sh
# doctor.sh HARNESS PROGRAM...
# Says what a lab needs and this machine lacks. The programs are the needs of the lab's checkers.
# Exits 1 if points are at stake.
set -u
harness=$1
shift
lacking=0

# look WEIGHT NAME PACKAGE PURPOSE COMMAND...
look() {
    weight=$1 name=$2 package=$3 purpose=$4
    shift 4
    if "$@" >/dev/null 2>&1 </dev/null; then
        printf 'ok       %-11s %s\n' "$name" "$purpose"
        return
    fi
    printf '%-8s %-11s %s. On Debian or Ubuntu: sudo apt install %s\n' \
        "$weight" "$name" "$purpose" "$package"
    [ "$weight" = optional ] || lacking=1
}

compiles() {
    program=$(mktemp) || return
    # shellcheck disable=SC2086 # CC may hold several words
    printf '#include <pthread.h>\nint main(void) { return 0; }\n' |
        $CC -pthread -x c - -o "$program"
    status=$?
    rm -f "$program"
    return "$status"
}

helgrind_reports() {
    valgrind --tool=helgrind true 2>&1 | grep -q 'ERROR SUMMARY'
}

# recall WEIGHT NAME CHECKER RECORD: what that checker's probe found.
recall() {
    if [ -e "$harness/$3.absent" ]; then
        printf '%-8s %-11s %s\n' "$1" "$2" "$(cat "$harness/$3.absent")"
        [ "$1" = optional ] || lacking=1
    else
        printf 'ok       %-11s %s\n' "$2" "$(cat "$harness/$3.$4")"
    fi
}

look MISSING "$CC" build-essential 'compiles your code' compiles
look MISSING addr2line binutils 'turns addresses into your line numbers' addr2line --version
for need; do
    case $need in
    valgrind) look MISSING valgrind valgrind 'runs Helgrind, DRD and Cachegrind' helgrind_reports ;;
    nvcc) recall optional GPU gpu found ;;
    openmp) recall MISSING OpenMP memory found ;;
    mpi) recall MISSING MPI mpi exec ;;
    *) look MISSING "$need" "$need" 'is used by the tests' "$need" --version ;;
    esac
done
look optional gdb gdb 'is for make debug' gdb --version
look optional gnuplot gnuplot-nox 'draws the plots of make bench' gnuplot --version
look optional perf 'linux-perf (Ubuntu: linux-tools-generic)' 'is for make perf' perf --version

if [ "$lacking" -eq 0 ]; then
    echo 'This machine can run every test of this lab.'
else
    echo 'Some tests cannot run until what is MISSING is installed.'
fi
[ "$lacking" -eq 0 ]
