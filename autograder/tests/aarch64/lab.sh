#!/bin/sh
# lab.sh LAB
# Cross-compiles the runner, a lab's checkers, its reference and its benchmark for AArch64, and runs
# the tests under qemu-user. Without Valgrind for AArch64, its tests are only built. Prints TAP.
set -eu
lab=$1
here=$PWD/autograder/tests/aarch64
work=build/aarch64
tools=$PWD/$work/bin
output=$work/$lab/output
result=$work/$lab/result.json

# tool NAME COMMAND
tool() {
    printf '#!/bin/sh\n%s\n' "$2" >"$tools/$1"
    chmod +x "$tools/$1"
}

mkdir -p "$tools" "$work/$lab"
export LABKIT_CROSS_SCRIPTS="$here"
for pair in cc=gcc gcc=gcc g++=g++; do
    tool "${pair%=*}" "exec sh \"\$LABKIT_CROSS_SCRIPTS/compile.sh\" aarch64-linux-gnu-${pair#*=} \"\$@\""
done
for name in ar nm objcopy objdump addr2line; do
    tool $name "exec aarch64-linux-gnu-$name \"\$@\""
done
export LABKIT_CROSS_VALGRIND="$PWD/$work/valgrind"
if [ -d "$LABKIT_CROSS_VALGRIND" ]; then
    excused='[]'
    tool valgrind "exec sh \"\$LABKIT_CROSS_SCRIPTS/valgrind.sh\" \"\$LABKIT_CROSS_VALGRIND\" \"\$@\""
else
    excused='["helgrind", "cachegrind"]'
    tool valgrind 'echo "There is no Valgrind for AArch64." >&2; exit 1'
fi
tool nvcc 'exit 1'

# mpi.h is the same for both machines, and this machine's launcher can start either's programs.
if grep -q '^CHECKER(mpi)' "labs/$lab"/tests/*; then
    if [ ! -e /usr/lib/aarch64-linux-gnu/libmpich.so.12 ]; then
        echo "ok - $lab: on AArch64 # skip libmpich12:arm64 is not installed"
        exit
    fi
    tool mpicc "echo cc $(mpicc.mpich -show | grep -o ' -I[^ ]*' | xargs) -l:libmpich.so.12"
    export MPICC=mpicc MPIEXEC=mpiexec.mpich
fi

cross_make() {
    PATH=$tools:$PATH make -C "labs/$lab" "$@" CC=cc FROM=solution TIMEOUT=300 BUILD="../../$work/$lab" \
        HARNESS="../../$work/harness" >"$output" 2>&1
}

fail() {
    printf 'not ok - %s: on AArch64, %s\n%s\n' "$lab" "$1" "$(tail -n 60 "$output" | sed 's/^/# /')"
    exit
}

[ ! -f "labs/$lab/bench/bench.c" ] || cross_make bench-program || fail 'the benchmark does not build'
rm -f "$result"
cross_make test || true
jq -e --argjson excused "$excused" '.warnings == "" and all(.tests[]; .checker == "gpu" or .built and
    (.outcome == "passed" or (.checker | IN($excused[])) and .outcome == "not run"))' \
    "$result" >/dev/null || fail 'the reference does not pass'
jq -r '"ok - \(.lab): on AArch64 the reference scores \(.score), with \(.not_run) points not run"' "$result"
