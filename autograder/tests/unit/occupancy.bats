#!/usr/bin/env bats
# The cuda-occupancy lab's reference, and the values in its tests, against the CUDA Toolkit's own
# calculator. That needs nvcc, but no GPU.

load ../support/helpers

LAB_FILES=$ROOT/labs/cuda-occupancy
SOLUTION=$ROOT/solutions/cuda-occupancy

# build_with CALCULATOR PROGRAM. nvcc is here only because it knows where its headers are.
build_with() {
    nvcc -O2 -cudart none -I"$LAB_FILES" "$1" "$SOLUTION/toolkit/compare.c" -o "$2"
}

setup_file() {
    ! command -v nvcc >/dev/null || build_with "$SOLUTION/occupancy.c" "$BATS_FILE_TMPDIR/compare"
}

setup() {
    command -v nvcc >/dev/null || skip 'the CUDA Toolkit is not installed'
}

@test "occupancy: the reference calculator agrees with the toolkit's, limiters included" {
    run -0 "$BATS_FILE_TMPDIR/compare" calculator
}

@test "occupancy: the reference chooses the block sizes that the toolkit does" {
    run -0 "$BATS_FILE_TMPDIR/compare" sizes
}

@test "occupancy: the values that the tests expect are the toolkit's" {
    run -0 "$BATS_FILE_TMPDIR/compare" tables
}

@test "occupancy: each of the blur's budgets fills an SM, and one byte more does not" {
    run -0 "$BATS_FILE_TMPDIR/compare" budgets
}

@test "occupancy: the sweep notices a calculator that forgets the partitions" {
    patch -s -o "$BATS_TEST_TMPDIR/wrong.c" "$SOLUTION/occupancy.c" \
        "$SOLUTION/mistakes/one-pool-of-registers.patch"
    build_with "$BATS_TEST_TMPDIR/wrong.c" "$BATS_TEST_TMPDIR/compare"
    run -1 "$BATS_TEST_TMPDIR/compare" calculator
    says 'the lab has'
}
