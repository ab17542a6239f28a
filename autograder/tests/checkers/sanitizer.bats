#!/usr/bin/env bats
# What every checker finds in ordinary C: memory errors, leaks, error paths and narrow counts.

load ../support/helpers

setup_file() {
    copy_kit
}

# start_lab NAME CODE: a lab of its own, whose one student file has that code.
start_lab() {
    LAB_DIR=$KIT/labs/$1
    mkdir -p "$LAB_DIR/tests"
    printf '%s\n' "LAB := $1" 'FILES := own.c' 'LEAKS := fail' 'include ../../common/lab.mk' >"$LAB_DIR/Makefile"
    printf '%s\n' "$2" >"$LAB_DIR/own.c"
}

# write_tests CHECKER: the tests are on the input.
write_tests() {
    {
        printf '#include "%s.h"\n' check checkers/core/failures checkers/core/huge
        printf '%s\n' '#include <stdlib.h>' 'TASK(1);' "CHECKER($1);" 'TEST(all, 100, "nothing") {}'
        cat
    } >"$LAB_DIR/tests/all.c"
}

run_tests() {
    run -0 lab_make test HARNESS="../../harness-${CC:-cc}"
}

# told TEST: prints why it failed, and exits as a CASE says.
told() {
    jq -r --arg name "$1" '.tests[] | select(.name == $name) | .cause, .outcome' "$LAB_DIR/build/result.json" |
        fold -s -w 100 | awk '{ print; last = $0 }
             END { exit last == "passed" ? 0 : last == "failed" ? 1 : 2 }'
}

# outcome STATUS TEST WORDS...
outcome() {
    run "-$1" told "$2"
    shift 2
    for words; do says "$words"; done
}

judge_errors() {
    local cases=$BATS_TEST_DIRNAME/core/errors.c
    start_lab "errors-$1-${CC:-cc}" "$(cat "$cases")"
    sed -nE 's/^CASE\(([a-z_]+),.*/void \1(void); TEST(\1, 0, "a case") { \1(); }/p' "$cases" | write_tests "$1"
    run_tests
    never_says warning
    output=
    judge_each "$cases" told
}

# bats test_tags=quick
@test "plain: memory errors are named at their lines" {
    judge_errors plain
}

@test "threads: memory errors are named at their lines" {
    judge_errors threads
}

@test "mpi: memory errors are named at their lines" {
    command -v mpiexec >/dev/null || skip 'MPI is not installed'
    judge_errors mpi
}

@test "clang names the same memory errors" {
    command -v clang || skip 'clang is not installed'
    CC=clang judge_errors plain
    CC=clang judge_errors threads
}

@test "a local variable that is summed into before it is set gets a warning" {
    start_lab unset 'long total(const int *values, int count)
        {
            long sum;
            for (int i = 0; i < count; i++) sum += values[i];
            return sum;
        }'
    write_tests plain </dev/null
    run_tests
    [[ $output == *own.c:[45]:*"'sum'"*uninitialized* ]]
}

@test "a lab that does not ask for it may leave its blocks allocated" {
    start_lab untidy '#include <stdlib.h>
        void *make(void) { return malloc(1); }'
    write_tests plain <<<'void *make(void); TEST(dropped, 0, "a case") { make(); }'
    run_tests
    outcome 1 dropped Leak
    sed -i /^LEAKS/d "$LAB_DIR/Makefile"
    run_tests
    outcome 0 dropped
}

@test "real threads, OpenMP's too, have their stacks checked" {
    start_lab stacks 'static void fill(char *bytes, int count) { while (count--) bytes[count] = 1; }
        void team(int extra) {
        #pragma omp parallel num_threads(3) default(none) shared(extra)
            { int omp_get_thread_num(void); char own[5]; fill(own, 5 + extra * (omp_get_thread_num() == 2)); }
        }'
    sed -i '1i OPENMP := yes' "$LAB_DIR/Makefile"
    write_tests plain <<<'void team(int); TEST(within, 0, "a case") { team(0); } TEST(past, 0, "a case") { team(1); }'
    run_tests
    outcome 0 within
    outcome 1 past "byte 6 of the 5 in the local variable 'own'"
}

judge_failures() {
    start_lab "failures-$1-${CC:-cc}" '#include <pthread.h>
        #include <stdlib.h>
        static void *idle(void *unused) { return unused; }
        /* Returns a pair of blocks, or NULL. Each flaw is in one error path. */
        void **make(int flaw) {
            void **pair = calloc(2, sizeof *pair);
            if (!pair) return NULL;
            char *inner = malloc(5);
            if (!inner && flaw == 1) return NULL;
            if (!inner && flaw != 2) return free(pair), NULL;
            *inner = 1;
            pthread_t thread;
            if (pthread_create(&thread, NULL, idle, NULL) != 0) {
                if (flaw == 3) exit(1);
                return free(inner), free(pair), NULL;
            }
            pthread_join(thread, NULL);
            *pair = inner;
            return pair;
        }
        long sum(const char *bytes, size_t count, int narrows) {
            long total = 0;
            const size_t end = narrows == 1 ? (unsigned)count : count;
            if (narrows == 2) for (int i = 0; i < (long)end; i++) total += bytes[i];
            if (narrows == 3) for (unsigned i = 0; i + 4 <= end; i += 4) total += bytes[i];
            for (size_t i = 0; narrows == -1 && i < end;)
                for (int run = 0; run != 1 << 30 && i < end; run++) total += bytes[i++];
            for (size_t left = 0; narrows == 4 && left < end; left += 8) {
                const int right = left + 8 < end ? left + 8 : end;
                for (size_t i = left; i < (size_t)right; i++) total += bytes[i];
            }
            for (size_t left = 0; narrows == -2 && left < end; left += 8) {
                const size_t right = left + 8 < end ? left + 8 : end;
                for (size_t i = left; i < right; i++) total += bytes[i];
            }
            int place = 0;
            for (size_t i = 0; narrows == 5 && i < end; i++, place += sizeof *bytes) total += bytes[place];
            const char *next = bytes;
            for (size_t i = 0; narrows == -3 && i < end; i++) total += *(next++ - i);
            for (size_t i = 0; i < end; i++) total += bytes[i];
            if (narrows == 6) for (int i = 0; i < (long)end; i++) total += bytes[i];
            return total;
        }'
    write_tests "$1" <<'END'
void **make(int flaw);
long sum(const char *bytes, size_t count, int narrows);
static void try_make(int flaw) {
    int rounds = 0;
    for (; failures_next(); rounds++) {
        free(malloc(1));
        void **pair = make(flaw);
        CHECK(failures_stop() == !pair, "NULL is not for the failures");
        if (pair) free(*pair), free(pair);
    }
    CHECK(rounds == 4, "%d rounds for three calls", rounds);
}
static void try_sum(int narrows) {
    const size_t count = ((size_t)1 << 32) + 10;
    huge_pass_after(100000);
    sum(huge_array(count), count, narrows);
    CHECK(0, "it came back");
}
TEST(careful, 0, "a case") { try_make(0); try_make(0); }
TEST(leaks, 0, "a case") { try_make(1); }
TEST(unchecked, 0, "a case") { try_make(2); }
TEST(exits, 0, "a case") { try_make(3); }
TEST(wide, 0, "a case") { try_sum(0); }
TEST(narrow, 0, "a case") { try_sum(1); }
TEST(int_index, 0, "a case") { try_sum(2); }
TEST(unsigned_index, 0, "a case") { try_sum(3); }
TEST(int_tile_bound, 0, "a case") { try_sum(4); }
TEST(int_place, 0, "a case") { try_sum(5); }
TEST(int_in_second_loop, 0, "a case") { try_sum(6); }
TEST(in_runs, 0, "a case") { try_sum(-1); }
TEST(in_tiles, 0, "a case") { try_sum(-2); }
TEST(pointer_and_index, 0, "a case") { try_sum(-3); }
END
    run_tests
    outcome 0 careful
    outcome 1 leaks 'Leak. A block of 16 bytes' own.c:6 'this call of malloc fail' own.c:8
    outcome 1 unchecked Crashed own.c:11 'this call of malloc fail' own.c:8
    outcome 1 exits 'before the test did' 'this call of pthread_create fail' own.c:13
    outcome 0 wide
    outcome 1 narrow 'it came back'
    outcome 1 int_index 'Integer overflow. 2147483647 + 1' own.c:24
    outcome 1 unsigned_index "index wraps round after 4294967292" own.c:25
    outcome 1 int_tile_bound 'an int that has wrapped round' own.c:30
    outcome 1 int_place '2147483648 bytes before the start' own.c:37
    outcome 1 int_in_second_loop 'Integer overflow. 2147483647 + 1' own.c:41
    outcome 0 in_runs
    outcome 0 in_tiles
    outcome 0 pointer_and_index
}

@test "plain: each call fails in turn, and a huge count is tried at no cost" {
    judge_failures plain
}

@test "threads: each call fails in turn, and a huge count is tried at no cost" {
    judge_failures threads
    ! command -v clang || CC=clang judge_failures threads
}

@test "a program may end when a system call fails, but not crash or leak" {
    start_lab calls '#include <stdlib.h>
        #include <sys/mman.h>
        #include <unistd.h>
        void work(int flaw) {
            int ends[2];
            if (pipe(ends) != 0) abort();
            char *page = mmap(NULL, 1, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
            if ((page == MAP_FAILED && flaw != 1) || flaw == 4) exit(1);
            *page = 1;
            close(ends[0]);
            if (flaw != 2) close(ends[1]);
            if (flaw != 3) munmap(page, 1);
        }'
    write_tests plain <<'END'
void work(int flaw);
static void try_work(int flaw) { failures_allow_exit(); while (failures_next()) work(flaw); }
TEST(careful, 0, "a case") { try_work(0); }
TEST(unchecked, 0, "a case") { try_work(1); }
TEST(left_open, 0, "a case") { try_work(2); }
TEST(left_mapped, 0, "a case") { try_work(3); }
TEST(always_exits, 0, "a case") { try_work(4); }
END
    run_tests
    outcome 0 careful
    outcome 1 unchecked Crashed own.c:9 'this call of mmap fail'
    outcome 1 left_open 'A file descriptor from this line is never closed' own.c:6
    outcome 1 left_mapped 'A mapping from this line is never unmapped' own.c:7
    outcome 1 always_exits 'exit status 1'
}

@test "a failure is put down to an unset flag, but not to a byte that counts past the pattern" {
    start_lab bytes '#include <stdlib.h>
        int last_value(int counts) {
            unsigned char *byte = malloc(4);
            for (int i = 0; i < counts; i++) *byte = i ? *byte + 1 : 0;
            const int value = *byte;
            return free(byte), value;
        }'
    write_tests plain <<<'int last_value(int); TEST(unset, 0, "a case") { CHECK(!last_value(0), "not 0"); }
        TEST(counted, 0, "a case") { CHECK(!last_value(255), "not 0"); }'
    run_tests
    outcome 1 unset 'not 0' 'had read an uninitialised value' own.c:5
    outcome 1 counted 'not 0'
    never_says uninitialised
}

@test "only the strings that sscanf has stored are checked, whatever the format" {
    gcc -std=c11 -D_GNU_SOURCE -fsanitize=address,undefined -fno-sanitize-recover=all -I"$ROOT/autograder" \
        -I"$ROOT/common" "$BATS_TEST_DIRNAME/core/scan_format.c" "$ROOT/autograder/checkers/core/libc/scan_format.c" \
        -o "$BATS_TEST_TMPDIR/formats"
    "$BATS_TEST_TMPDIR/formats" "${PROPERTY_SEED:-1}"
}

@test "a refused call costs only the tests that reach it" {
    start_lab refused '#include <unistd.h>
        void work(int forks) { if (forks)
            fork(); }'
    write_tests threads <<<'void work(int); TEST(spared, 0, "a case") { work(0); } TEST(reached, 0, "a case") { work(1); }'
    run_tests
    outcome 0 spared
    outcome 1 reached 'It calls fork, which the threads checker does not model' own.c:3 pthread_create
}
