#!/usr/bin/env bats
# The property tests in properties/, under ASan and UBSan. PROPERTY_SEED=n draws other cases.
# bats file_tags=quick

load ../support/helpers

setup_file() {
    cd "$ROOT/autograder" || return
    gcc -std=c11 -D_GNU_SOURCE -g -fsanitize=address,undefined -fno-sanitize-recover=all -I. \
        -I../common tests/unit/properties/*.c grader/input/*.c grader/marking/answers.c grader/intake/platforms.c \
        grader/store/store.c grader/base/{digest,io,json,kit,kit_labs,lab_text,supervisor}.c \
        checkers/cuda/filter/{accumulators,assembly,functions,tokens}.c \
        ../common/timing.c lib/*.c -ljansson -linih -lcsv -lnettle -licui18n -licuuc -lm \
        -o "$BATS_FILE_TMPDIR/properties"
}

# holds PROPERTY CASES
holds() {
    cd "$BATS_TEST_TMPDIR" && "$BATS_FILE_TMPDIR/properties" "$1" "$2" "${PROPERTY_SEED:-1}"
}

@test "a date reads the same in any spelling, and one with two readings is refused" {
    holds dates_spelled 20000
    holds dates_ambiguous 20000
    holds dates_mutated 20000
}

@test "a time near a change of the clocks is the instant that the C library shows so" {
    holds dates_in_zones 1500
}

@test "marks are read, shown and rounded exactly" {
    holds numbers_typed 20000
    holds numbers_rounded 50000
}

@test "a CSV file and a source read back, however they were saved" {
    holds csv_saved 1000
    holds sources_encoded 5000
}

@test "keys, names in downloads and file names lead to the right student" {
    holds keys_found 2000
    holds platform_names 3000
    holds file_names 20000
}

@test "a mutated course or roster is sound, or refused with its line" {
    holds courses_mutated 300
    holds rosters_mutated 200
}

@test "a translated worksheet's columns are found in any layout, and its dates are read" {
    holds worksheets_laid_out 1000
    holds dates_translated 5000
}

@test "the cuda filter reads assembly back, and counts only the sums that must be in registers" {
    holds assembly_read_back 3000
    holds accumulators_counted 1000
    holds accumulators_mutated 3000
}

@test "a guide's marks add up, and no line of a student's answers is lost" {
    holds guides_added_up 2000
    holds answers_divided 3000
}

@test "a folded run keeps its start, its end and its faults, and a damaged recording still gives JSON" {
    holds pictures_folded 100
    holds pictures_scribbled 100
}
