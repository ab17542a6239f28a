#!/usr/bin/env bats
# make debug, with a real gdb. A variable can be printed only if the student's frame is selected.

load ../support/helpers

setup_file() {
    copy_kit
}

setup() {
    WORK=$BATS_TEST_TMPDIR/work
}

# debug_mistake LAB MISTAKE COMMAND
debug_mistake() {
    local patch=$KIT/solutions/$1/mistakes/$2.patch
    rm -rf "$WORK" && mkdir "$WORK" && cp "$KIT/solutions/$1"/*.c* "$WORK"
    patch -s -d "$WORK" -p1 <"$patch"
    run -0 make -C "$KIT/labs/$1" debug FROM="$WORK" HARNESS=../../harness \
        ONLY="$(sed -n 's/^Caught-by: //p' "$patch")" <<<"$3"
}

@test "a crash, a deadlock and an endless loop stop in the student's frame, and a failed CHECK in the test's" {
    for code in '*(volatile int *)0 = 1;' 'abort();' 'pause();' 'for (;;) {}'; do
        hand_in "$WORK" "$code"
        run -0 lab_make debug FROM="$WORK" TIMEOUT=1 <<<'print left * 100 + right'
        says 'Starting gdb on add_small'
        says 'add at add.c:13'
        says ' = 203'
    done
    run -0 lab_make debug <<<'print sum'
    says 'No thread is in your code now'
    says ' = -1'
    PATH=$(path_without gdb) run -2 lab_make debug
    says 'sudo apt install gdb'
}

@test "the threads of a deadlock and of an OpenMP race have their names" {
    debug_mistake producer-consumer mutex-before-items 'print item'
    says 'consumer         queue_get at queue.c:'
    says 'producer         queue_put at queue.c:'
    says ' = 42'
    debug_mistake openmp-basics no-reduction 'info source'
    grep -q 'omp thread 1  .* at combine.c:' <<<"$output"
    says 'Current source file is build/student/combine.c'
}

@test "a kernel stops in the CUDA thread that is out of bounds" {
    debug_mistake cuda-coalescing no-bound 'print i >= n'
    says 'thread 0 of block 0 scale_kernel at scale.cu:'
    says ' = true'
}

@test "gdb's commands ship" {
    run -0 lab_make -s manifest
    says checkers/core/debug/frames.gdb
    says checkers/core/debug/frames.awk
}
