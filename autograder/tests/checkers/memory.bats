#!/usr/bin/env bats
# The memory and cachegrind checkers: in the tiny lab tally, and on the samples in memory/.

load ../support/helpers

setup_file() {
    copy_kit
    make -s -C "$KIT/labs/tally" harness
    mkdir -p "$KIT/labs/samples/tests"
    cd "$BATS_TEST_DIRNAME/memory" || return
    cp samples.h threaded.c sweeps.c "$KIT/labs/samples"
    cp counts.c misses.c "$KIT/labs/samples/tests"
    sed 's/^LAB.*/LAB := samples/; s/^FILES.*/FILES := threaded.c sweeps.c/' "$KIT/labs/tally/Makefile" \
        >"$KIT/labs/samples/Makefile"
}

setup() {
    LAB_DIR=$KIT/labs/tally
    WORK=$BATS_TEST_TMPDIR/work
    cp -R "$KIT/solutions/tally" "$WORK"
}

# sample TEST [KIT]
sample() {
    make -s -C "${2:-$KIT}/labs/samples" test HARNESS=../tally/build/harness ONLY="$1"
}

# turn_with CODE: tests a turn that runs CODE, at line 5, before its work.
turn_with() {
    printf '%s\n' '#include <pthread.h>' '#include <stdlib.h>' '#include <unistd.h>' \
        'void turn(double *to, const double *from, int side) {' "$1" 'to[1] = from[side]; }' >"$WORK/turn.c"
    run -2 lab_make test ONLY=few_misses FROM="$WORK" "${@:2}"
    says 'FAIL  few_misses'
}

# bats test_tags=quick
@test "the reference scores 100, and the skeleton is told what it wastes" {
    run -0 lab_make test FROM=solution
    never_says warning
    run -2 lab_make test
    says 'Score: 40/100'
    says 'The speedup is 1.0.'
    says 'No other thread did anything.'
    says 'to[column * side + row] = from[row * side + column];'
}

@test "contended writes, work, elapsed work, heap and pages are as worked out" {
    for name in contended_writes alignments work elapsed busywork heap_and_pages; do
        run -0 sample "$name"
    done
    for name in undeferred_tasks large_teams; do
        run sample "$name"
        says "ok    $name"
    done
}

@test "a 32-bit counter is blamed only if it is bound to overflow" {
    run sample counter_cleared_in_time
    says 'ok    counter_cleared_in_time'
    run sample counter_cleared_too_late
    says 'Counter too narrow'
    says 'counts[0]++;'
}

@test "the picture of a line says who writes which bytes, and where" {
    run sample false_sharing_picture
    says 'Threads contend for 1 cache line. It is among the static variables:'
    says 'byte    0        8        16       24       32       40       48       56'
    says 'writer  00000000 ........ 11111111 ........ 22222222 ........ 33333333 ........'
    says '3: omp thread 3 writes it 100 times, at threaded.c:13'
    says_once 'cells[own * stride] = i;'
    says 'false sharing.'
    run sample true_sharing_picture
    says 'writer  ******** ........'
    says 'true sharing'
    run sample heap_picture
    says 'has the block from threaded.c:37 starting at its byte 16'
    says 'writer  ........ ........ 00000000 ........ ........ ........ ........ 11111111'
}

@test "the picture of work has a bar for each thread" {
    run sample work_picture
    says 'omp thread 0  ########................................   8% of the work'
    says 'omp thread 3  ########################################  42% of the work'
    run sample earlier_threads
    says 'ok    earlier_threads'
}

@test "counters that are apart only by luck of alignment are found" {
    cat >"$WORK/tally.c" <<'END'
#include <omp.h>
#include <stdlib.h>
long tally(const int *values, int count) {
    long *odd[4], sum = 0;
    for (int i = 0; i < 4; i++) odd[i] = calloc(5, sizeof(long));
#pragma omp parallel for num_threads(4)
    for (int i = 0; i < count; i++) odd[omp_get_thread_num()][0] += values[i] & 1;
    for (int i = 0; i < 4; i++) sum += odd[i][0];
    return sum; }
END
    run -2 lab_make test FROM="$WORK"
    says 'FAIL  uncontended'
    says 'false sharing'
    says 'Score: 80/100'
    sed -i 's/calloc(5,/calloc(8,/' "$WORK/tally.c"
    run -0 lab_make test ONLY=uncontended FROM="$WORK"
}

# bats test_tags=quick
@test "a race fails a test of results and a test of cost alike" {
    sed -i 's/ reduction(+ : odd)//' "$WORK/tally.c"
    run -2 lab_make test FROM="$WORK"
    says 'Data race'
    says 'odd += values[i] & 1;'
    says 'Score: 40/100'
}

@test "a task's lost result is explained, in the same words each time" {
    cat >"$WORK/tally.c" <<'END'
static long half(const int *values, int count) {
    if (count < 500) { long odd = 0; while (count--) odd += values[count] & 1; return odd; }
    long left, right = half(values + count / 2, count - count / 2);
#pragma omp task
    left = half(values, count / 2);
#pragma omp taskwait
    return left + right; }
long tally(const int *values, int count) { long odd;
#pragma omp parallel
#pragma omp single
    odd = half(values, count);
    return odd; }
END
    run -2 lab_make test ONLY=right FROM="$WORK"
    says "tally.c:5: warning: this task changes only its own copy of 'left'"
    first=$output
    run -2 lab_make test ONLY=right FROM="$WORK"
    [ "$output" = "$first" ]
}

@test "Cachegrind's counts are as worked out" {
    run -0 sample sweeps
    run -0 sample library_calls
}

@test "what ran before does not change Cachegrind's counts" {
    run -0 sample no_past
}

@test "the picture of branches names the loop, or the line that is mispredicted" {
    run -2 sample branch_picture
    says 'The line that branches most'
    says 'for (size_t i = 0; i < count; i += stride)'
    says 'The line that is mispredicted most'
    says 'if (cells[i] & 1)'
}

@test "VECTORS gives AVX2 where there is some, and PORTABLE=yes builds again without it" {
    grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo || skip 'this processor lacks AVX2 or FMA'
    printf '%s\n' '#if !defined __AVX2__ || !defined __FMA__' '#error narrow vectors' '#endif' >>"$WORK/turn.c"
    run -0 lab_make test ONLY=few_misses FROM="$WORK" VECTORS=yes
    run -2 lab_make test ONLY=few_misses FROM="$WORK" VECTORS=yes PORTABLE=yes
    says 'narrow vectors'
}

@test "Cachegrind's counts repeat under another environment, folder and load" {
    run sample misses_picture
    says 'L1 misses'
    says 'sweeps.c:37   cells[i] = i;'
    first=$output
    other="$BATS_TEST_TMPDIR/tests/common/a much longer name for the kit"
    mkdir -p "$other/labs"
    cp -a "$KIT"/{common,autograder} "$other"
    cp -a "$KIT"/labs/{tally,samples} "$other/labs"
    rm -r "$other/labs/samples/build"
    timeout 60 sh -c 'while :; do :; done' 3>&- &
    busy=$!
    PADDING=$(printf '%3001s' '') OMP_NUM_THREADS=7 OMP_SCHEDULE=static,5 GOMP_DEBUG=1 \
        VALGRIND_OPTS=--D1=1024,2,32 run sample misses_picture "$other"
    kill "$busy"
    diff <(echo "$first") <(echo "$output")
}

@test "a crash, an exit, a hang or closed descriptors under Cachegrind fail with sense" {
    turn_with 'to[1L << 40] = 1;'
    says 'turn.c:5'
    says 'egmentation fault'
    turn_with 'exit(0);'
    says 'not call exit'
    turn_with 'for (volatile int i = 1; i;) continue;' TIMEOUT=2
    says 'Is there an endless loop?'
    turn_with 'for (int i = 3; i < 64; i++) close(i);'
    says 'closed a file descriptor that it had not opened'
    turn_with 'pthread_t thread; pthread_create(&thread, 0, 0, 0);'
    says 'counted on one thread'
}

@test "with Valgrind missing or broken, its points are not run" {
    PATH=$(path_without valgrind) run -2 lab_make test FROM=solution
    says 'sudo apt install valgrind'
    says 'Score: 60/100 (40 points not run)'
    for script in 'exit 0' 'kill -SEGV $$'; do
        PATH=$(path_with_fake valgrind "$script") run -2 lab_make test FROM=solution
        says 'Cachegrind does not work here'
        says 'Score: 60/100 (40 points not run)'
    done
}

@test "OMP_ variables do not move a score" {
    OMP_NUM_THREADS=1 OMP_THREAD_LIMIT=1 OMP_DYNAMIC=true OMP_SCHEDULE=guided OMP_STACKSIZE=nonsense \
        OMP_DISPLAY_ENV=true run -0 lab_make test FROM=solution
    says 'Score: 100/100'
}

@test "labkit grade gives the reference 100" {
    as_ordinary_user bwrap --unshare-all --ro-bind / / --proc /proc true || skip 'bubblewrap cannot start here'
    mkdir "$BATS_TEST_TMPDIR/class"
    mv "$WORK" "$BATS_TEST_TMPDIR/class/ada"
    run -0 labkit grade "$BATS_TEST_TMPDIR/class" --lab tally --out "$BATS_TEST_TMPDIR/grades"
    grep '^ada,tally,100,100,graded' "$BATS_TEST_TMPDIR/grades/grades.csv"
}

@test "the manifest's files stand alone; with clang, gcc is used, and without it points are not run" {
    alone=$BATS_TEST_TMPDIR/alone
    mkdir "$alone"
    lab_make -s manifest | sed -n 's/^ship //p' | tar -C "$KIT" -cf - -T - | tar -C "$alone" -xf -
    # shellcheck disable=SC2034 # lab_make reads it
    LAB_DIR=$alone/labs/tally
    compiler=$(command -v clang || echo cc)
    run -0 lab_make test FROM="$WORK" CC="$compiler"
    says 'Score: 100/100'
    run -0 lab_make bench FROM="$WORK" CC="$compiler"
    [ "$compiler" != cc ] || return 0
    PATH=$(path_without gcc cc) run -2 lab_make test FROM="$WORK" CC="$compiler"
    says 'sudo apt install gcc'
    says 'Score: 40/100 (60 points not run)'
}
