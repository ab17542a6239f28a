#!/usr/bin/env bats
# A lab may keep its programs and gnuplot scripts at its top level, in place of bench/.

load ../support/helpers

setup_file() {
    copy_kit
    cd "$KIT/labs/cuda-coalescing" && mv bench/* . && rmdir bench
    cd "$BATS_FILE_TMPDIR" || return
    printf '%s\n' '[course]' 'format = 1' 'name = X' '[week 1]' 'title = Y' \
        'labs = adder, relay, cuda-coalescing' >course.ini
    labkit handouts --course course.ini --out .
}

# handed_out LAB ARGUMENT...: make on the reference, in the week's folder.
handed_out() {
    make -C "$BATS_FILE_TMPDIR/week-01/labs/$1" FROM="$BATS_FILE_TMPDIR/$1" HARNESS=../../harness "${@:2}"
}

setup() {
    cp -R "$KIT"/solutions/{adder,relay,cuda-coalescing} "$BATS_FILE_TMPDIR"
    cd "$BATS_FILE_TMPDIR/week-01/labs" || return
}

@test "bench.c and its gnuplot script ship, run and draw" {
    run -0 handed_out adder bench
    grep -q '<svg' adder/plots/adder/calls.svg
}

@test "run.c ships and runs" {
    run -0 handed_out relay run NP=2 ARGS=word
    says 'rank 1 has 42'
}

@test "bench.cu and once.cu ship, and once.cu is counted" {
    [ -f cuda-coalescing/bench.cu ]
    run -0 handed_out cuda-coalescing counts
    says 'Totals for each launch'
}
