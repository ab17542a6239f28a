#!/usr/bin/env bats
# What the checkers share: the table of blocks, and findings that the runner can compare.

load ../support/helpers

setup_file() {
    copy_kit
}

# merges_by_line CHECKER SUFFIX ALLOCATION: in a lab of its own, three tests run past a block that
# is allocated so. The first two do that at one line, by different amounts, and in different tasks.
merges_by_line() {
    local linkage=''
    [ "$2" = c ] || linkage='extern "C"'
    LAB_DIR=$KIT/labs/overrun-$1
    mkdir -p "$LAB_DIR/tests"
    printf '%s\n' "LAB := overrun-$1" "FILES := overrun.$2" 'include ../../common/lab.mk' >"$LAB_DIR/Makefile"
    cat >"$LAB_DIR/overrun.$2" <<END
#include <stdlib.h>
$linkage void overrun(int index)
{
    char *block;
    $3
    if (index < 10)
        block[index] = 1;
    else
        block[index] = 2;
}
END
    for test in '1 first 30 8' '2 again 30 9' '3 other 40 10'; do
        read -r task name points index <<<"$test"
        printf '%s\n' '#include "check.h"' "TASK($task);" "CHECKER($1);" "$linkage void overrun(int index);" \
            "TEST($name, $points, \"it stays in bounds\")" "{ overrun($index); }" >"$LAB_DIR/tests/$task-$name.$2"
    done
    run -2 lab_make test
    says_once 'Same cause as'
    grep -A1 '^FAIL  again' <<<"$output" | grep 'Same cause as first'
    [ "$(grep -c 'Out of bounds' <<<"$output")" -eq 2 ]
    says "overrun.$2:7"
    says "overrun.$2:9"
}

@test "threads: two faults at one line are explained once, and one at another line again" {
    merges_by_line threads c 'block = malloc(8);'
}

@test "mpi: two faults at one line are explained once, and one at another line again" {
    command -v mpiexec >/dev/null || skip 'MPI is not installed'
    merges_by_line mpi c 'block = malloc(8);'
}

@test "cuda: two faults at one line are explained once, and one at another line again" {
    merges_by_line cuda cu 'cudaMallocManaged(&block, 8);'
}

# bats test_tags=quick
@test "the table of blocks answers as a plain search does" {
    gcc -std=c11 -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -I"$ROOT/autograder" \
        -I"$ROOT/common" "$BATS_TEST_DIRNAME/core/blocks.c" "$ROOT/autograder/checkers/core/blocks.c" \
        -o "$BATS_TEST_TMPDIR/blocks"
    "$BATS_TEST_TMPDIR/blocks" "${PROPERTY_SEED:-1}"
}
