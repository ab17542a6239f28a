#!/usr/bin/env bats
# The commands of an MPI lab, on the tiny one in fixture/.

load ../support/helpers

setup_file() {
    copy_kit
    make -C "$KIT/labs/relay" harness
}

setup() {
    LAB_DIR=$KIT/labs/relay
    WORK="$BATS_TEST_TMPDIR/my work"
    export TMPDIR=$BATS_TEST_TMPDIR/tmp
    mkdir "$TMPDIR"
}

# relay_with CODE [DEFINITIONS]: the reference, in $WORK. The code runs first, at line 7.
relay_with() {
    mkdir -p "$WORK"
    {
        printf '#include <%s.h>\n' mpi stdio stdlib
        printf '%s\n' '#define WORLD MPI_COMM_WORLD' "${2:-}" 'void relay(int *value, int rank, int size) {' "$1"
        sed '1,/^{/d' "$KIT/solutions/relay/relay.c"
    } >"$WORK/relay.c"
}

# fails CODE WORDS...
fails() {
    relay_with "$1" "${DEFINITIONS:-}"
    shift
    run -2 lab_make test FROM="$WORK"
    never_says 'not run'
    for words in 'Score: 0/100' "$@"; do
        says "$words"
    done
}

# A further copy of the lab, so that the shared one keeps its harness.
copy_lab() {
    LAB_DIR=$KIT/labs/relay-$BATS_TEST_NUMBER
    cp -a "$KIT/labs/relay" "$LAB_DIR"
}

# The processes of this test, which all inherit a TMPDIR at or below its own.
has_processes() {
    grep -lsz "^TMPDIR=$TMPDIR/labkit-mpi" /proc/[0-9]*/environ | grep -q .
}

left_nothing() {
    ! has_processes && [ -z "$(ls -A "$TMPDIR")" ]
}

@test "the reference passes, the skeleton fails, and nothing is left behind" {
    run -0 lab_make test FROM=solution
    says 'Score: 100/100'
    run -2 lab_make test
    says 'Score: 0/100'
    says TODO
    left_nothing
}

@test "make list works before anything has looked for MPI, and a hint is offered for ONLY's test" {
    run -2 lab_make test ONLY="$(lab_make -s list | sed -n '1s/\t.*//p')"
    [[ $output =~ Stuck\?\ make\ hint\ ONLY=[a-z] ]]
    KIT=$BATS_TEST_TMPDIR/unbuilt
    mkdir -p "$KIT/labs"
    cp -r "$ROOT/autograder" "$ROOT/common" "$KIT"
    cp -r "$ROOT/autograder/tests/fixture/labs/relay" "$KIT/labs"
    run -0 make -s -C "$KIT/labs/relay" list
    says $'\tmpi\t'
}

@test "tests can read rounds, messages, bytes and calls" {
    copy_lab
    cp "$BATS_TEST_DIRNAME/mpi/traffic.c" "$LAB_DIR/tests/relay.c"
    run -0 lab_make test
    says 'Score: 100/100'
}

@test "the modelled clock, or the rounds, decide what arrives first" {
    copy_lab
    cp "$BATS_TEST_DIRNAME/mpi/arrivals.c" "$LAB_DIR/tests/relay.c"
    run -0 lab_make test
    says 'Score: 100/100'
}

@test "a test can ask for larger worlds, and is told of a fault there" {
    copy_lab
    cat >"$LAB_DIR/tests/relay.c" <<'END'
#include "check.h"
#include "checkers/mpi/ranks.h"
TASK(1);
CHECKER(mpi);
TEST(usual, 60, "no world has nine ranks") { CHECK(ranks_size() != 9, "nine came"); }
TEST(added, 20, "no world has nine ranks") { ranks_add_world(33); ranks_add_world(9); CHECK(ranks_rank() != 8, "nine came"); }
TEST(larger, 20, "none has 33") { ranks_add_world(33); ranks_add_world(9); CHECK(ranks_rank() != 32, "33 came"); }
END
    run -2 lab_make test
    says 'Score: 60/100'
    says 'running on 9 ranks'
    says 'On rank 8: nine came'
    says 'On rank 32: 33 came'
}

@test "forbidden calls, deadlocks, leaks and too many rounds fail at their line" {
    fails 'MPI_Barrier(WORLD);' 'MPI_Barrier is not allowed' 'Use sends and receives.' relay.c:7
    fails 'if (size == 3 && rank == 1) return;' Deadlock 'running on 3 ranks and relaying 42' 'rank 1  has finished'
    fails 'MPI_Request r; MPI_Isend(0, 0, MPI_INT, rank, 1, WORLD, &r);' 'Leaked request' relay.c:7
    fails 'static void *p; p = malloc(1); (void)p;' 'never frees the memory from relay.c:7'
    fails 'MPI_Datatype t; MPI_Type_dup(MPI_INT, &t);' 'never frees the datatype from relay.c:7'
    fails 'MPI_Sendrecv_replace(0, 0, MPI_INT, (rank + 1) % size, 1, MPI_ANY_SOURCE, 1, WORLD, MPI_STATUS_IGNORE);' \
        'It takes 2 rounds' 'round 1:  0>1  1>0'
    fails 'MPI_Info_create(0);' 'MPI_Info_create, which the mpi checker does not model'
}

# write_tests: each TEST from the input becomes one of the lab's, in a copy of it.
write_tests() {
    copy_lab
    {
        printf '#include "%s.h"\n' relay check checkers/mpi/ranks mpi
        printf '%s\n' 'TASK(1);' 'CHECKER(mpi);' 'static int value;'
        echo 'static void call(int which) { ranks_begin(); relay(&value, which, ranks_size()); ranks_end(); }'
        cat
    } >"$LAB_DIR/tests/relay.c"
}

@test "another form of a call is no way round a rule, and tags can be limited" {
    write_tests <<'END'
TEST(persistent, 20, "it passes") { ranks_forbid("MPI_Isend", ""); call(1); }
TEST(buffered, 20, "it passes") { ranks_forbid("MPI_Isend", ""); call(2); }
TEST(immediate, 20, "it passes") { ranks_forbid("MPI_Alltoallv", ""); call(3); }
TEST(limited, 20, "it passes") { ranks_limit_tags(); call(4); }
TEST(unlimited, 20, "it passes") { call(4); }
END
    relay_with 'MPI_Request r;
        if (rank == 1) MPI_Send_init(0, 0, MPI_INT, 0, 0, WORLD, &r);
        if (rank == 2) MPI_Bsend(0, 0, MPI_INT, 0, 0, WORLD);
        if (rank == 3) MPI_Ialltoallw(0, 0, 0, 0, 0, 0, 0, 0, WORLD, &r);
        for (int tag = 32767; tag <= 32768; tag++)
            MPI_Sendrecv_replace(value, 1, MPI_INT, 0, tag, 0, tag, MPI_COMM_SELF, MPI_STATUS_IGNORE);
        return;'
    run -2 lab_make test FROM="$WORK"
    says 'Score: 20/100'
    for name in MPI_Send_init MPI_Bsend MPI_Ialltoallw; do
        says "$name is not allowed"
    done
    says 'is given the tag 32768'
}

@test "with LEAKS := fail, objects of MPI leak too, unless a static variable holds them" {
    write_tests <<'END'
TEST(communicator, 10, "it passes") { call(1); call(0); }
TEST(datatype, 10, "it passes") { call(2); call(0); }
TEST(request, 10, "it passes") { call(3); call(0); }
TEST(group, 10, "it passes") { call(4); call(0); }
TEST(block, 10, "it passes") { call(5); call(0); }
TEST(kept, 50, "it passes") { call(6); call(0); }
END
    relay_with 'MPI_Comm c; MPI_Datatype t; MPI_Request r; MPI_Group g; static MPI_Datatype kept;
        if (rank == 1) MPI_Comm_dup(WORLD, &c);
        if (rank == 2) MPI_Type_contiguous(2, MPI_INT, &t);
        if (rank == 3) MPI_Recv_init(value, 1, MPI_INT, 0, 0, WORLD, &r);
        if (rank == 4) MPI_Comm_group(WORLD, &g);
        if (rank == 5 && !malloc(3)) return;
        if (rank == 6 && !kept) MPI_Type_contiguous(2, MPI_INT, &kept);
        return;'
    run -0 lab_make test FROM="$WORK"
    sed -i '1i LEAKS := fail' "$LAB_DIR/Makefile"
    run -2 lab_make test FROM="$WORK"
    says 'Score: 50/100'
    for what in 'The communicator' 'The datatype' 'The persistent request' 'The group' 'A block of 3 bytes'; do
        says "Leak. $what from this line"
    done
}

@test "each allocation fails in turn on each rank, and MPI_Abort may follow" {
    write_tests <<'END'
static void with_failures(int which) { if (ranks_size() == 3) { ranks_fail_calls(); call(which); } }
TEST(aborts, 40, "it passes") { with_failures(1); }
TEST(returns, 20, "it passes") { with_failures(2); }
TEST(unchecked, 20, "it passes") { with_failures(3); }
TEST(always, 20, "it passes") { with_failures(4); }
END
    relay_with 'int own; MPI_Comm_rank(WORLD, &own);
        char *first = malloc(1), *second = malloc(1);
        if (!first || rank == 4 || (!second && (rank == 1 || own < 2))) MPI_Abort(WORLD, 1);
        if (!second && rank == 2) { free(first); return; }
        *second = 0; free(first); free(second); MPI_Barrier(WORLD);
        return;'
    run -2 lab_make test FROM="$WORK"
    says 'Score: 40/100'
    says 'rank 2  has finished'
    says 'rank 2 at relay.c:11'
    says 'MPI_Abort is called'
    [ "$(grep -c 'made this call of malloc fail' <<<"$output")" = 2 ]
    left_nothing
}

@test "SEED replays an order of arrival" {
    fails 'int done; MPI_Request r; MPI_Irecv(0, 0, MPI_INT, rank, 1, WORLD, &r);
        MPI_Send(0, 0, MPI_INT, rank, 1, WORLD); MPI_Test(&r, &done, MPI_STATUS_IGNORE);' SEED=2
    run -2 lab_make test FROM="$WORK" SEED=2
    says 'Leaked request'
    run -0 lab_make test FROM="$WORK" SEED=1
}

@test "a crash, an exit, endless output and a syntax error fail, and say why" {
    fails 'if (rank == 2) *(volatile int *)0 = 1;' Crashed 'rank 2 at relay.c:7'
    fails 'exit(0);' 'not call exit'
    fails 'for (;;) printf("%9999s\n", "again");' 'writing too much' relay.c:7
    fails 'this is not C' relay.c:7 error
    left_nothing
}

@test "an endless loop is stopped at its line, with or without messages" {
    TIMEOUT=2 fails 'while (size > 0) rank = 0;' 'endless loop' 'rank 0 at relay.c:7'
    TIMEOUT=2 fails 'while (size > 1) MPI_Sendrecv_replace(value, 1, MPI_INT, !rank, 0, !rank, 0, WORLD, MPI_STATUS_IGNORE);' \
        'endless loop' 'at relay.c:7'
    left_nothing
}

@test "a hand-in that stops its ranks from starting has failed" {
    DEFINITIONS='__attribute__((constructor)) static void early(void) { exit(1); }' \
        fails '' 'not with your code linked in'
}

@test "a student may use any name, and sees a warning once" {
    relay_with 'int unused; self = send() + recv() + exchange_start();
        MPI_Request r = MPI_REQUEST_NULL; MPI_Waitall(1, &r, MPI_STATUSES_IGNORE);' \
        'int self; int send(void) { return 0; } int recv(void) { return 0; } int exchange_start(void) { return 0; }'
    run -0 lab_make test FROM="$WORK"
    says_once 'unused variable'
    never_says stringop
}

@test "Ctrl-C leaves no process and no file" {
    relay_with "fclose(fopen(\"$BATS_TEST_TMPDIR/started\", \"w\")); for (;;) continue;"
    set -m
    make -C "$LAB_DIR" test FROM="$WORK" 3>&- &
    set +m
    eventually test -e "$BATS_TEST_TMPDIR/started"
    has_processes
    kill -INT -- "-$!"
    wait "$!" || true
    TENTHS=100 eventually left_nothing
}

@test "make debug starts gdb on the rank that failed" {
    relay_with 'if (rank == 2) *(volatile int *)0 = 1;'
    run -0 lab_make debug FROM="$WORK" <<<'print rank * 100 + size'
    says 'Starting gdb on rank 2 of 3'
    says 'rank 2           relay at relay.c:7'
    says ' = 203'
    relay_with 'while (rank == 1) {}'
    run -0 lab_make debug FROM="$WORK" TIMEOUT=1 <<<'print rank * 100 + size'
    says ' = 102'
    TENTHS=100 eventually left_nothing
}

@test "make run, bench and doctor use plain MPI, through any launcher" {
    run -0 lab_make run FROM=solution NP=3 ARGS='one *'
    says 'rank 2 has 42, and the last argument is *'
    run -2 lab_make run NP=x
    says 'give a whole number'
    run -0 lab_make bench FROM=solution NP=2
    grep -q '^2,' "$LAB_DIR/plots/relay.csv"
    run -0 lab_make doctor
    says mpiexec
    PATH=$(path_with_fake srun 'echo "srun got $*"') run -0 lab_make run MPIEXEC='srun --mpi=pmi2 -K' NP=16 ARGS=a
    says 'srun got --mpi=pmi2 -K -n 16 build/bench/run a'
}

@test "make perf counts all ranks" {
    perf stat -e task-clock true 2>/dev/null || skip 'perf does not work here'
    run -0 lab_make perf FROM=solution NP=2
    says task-clock
}

@test "with half a pair, a mismatched pair or no MPI, the tests are not run" {
    copy_lab
    command -v mpiexec.openmpi >/dev/null || skip 'Open MPI is not installed'
    run -2 lab_make test FROM=solution MPICC=mpicc.mpich MPIEXEC=mpiexec.openmpi
    says '100 points not run'
    says 'must belong to the same MPI'
    run -2 lab_make test FROM=solution MPICC=mpicc.openmpi
    says '100 points not run'
    says 'set MPIEXEC too'
    PATH=$(path_without mpi{cc,exec}{,.mpich,.openmpi})
    run -2 lab_make test FROM=solution
    says '100 points not run'
    says 'apt install mpich'
    run -2 lab_make doctor
    says 'No MPI is installed'
}

@test "an MPICH that starts worlds of one is passed over" {
    copy_lab
    command -v mpiexec.openmpi >/dev/null || skip 'Open MPI is not installed'
    # shellcheck disable=SC2016
    local broken='shift 2; "$@"; "$@"' without
    without=$(path_without mpi{cc,exec}{,.openmpi})
    PATH=$(PATH=$without path_with_fake mpiexec.mpich "$broken") run -2 lab_make test FROM=solution
    says '100 points not run'
    says 'world of one'
    says 'apt install openmpi-bin'
    PATH=$(path_with_fake mpiexec.mpich "$broken") run -0 lab_make test FROM=solution
    left_nothing
}

@test "an ordinary user can test and run" {
    copy_lab
    open_scratch
    chmod -R a+rwX "$LAB_DIR" "$TMPDIR"
    run -0 as_ordinary_user make -C "$LAB_DIR" test run FROM=solution NP=2
    says 'Score: 100/100'
    says 'rank 1 has 42'
}

grades_in_sandbox() {
    as_ordinary_user bwrap --unshare-all --ro-bind / / --proc /proc true || skip 'bubblewrap cannot start here'
    command -v "mpiexec.$1" >/dev/null || skip "$1 is not installed"
    open_scratch
    local class=$BATS_TEST_TMPDIR/class
    WORK=$class/right relay_with ''
    WORK=$class/stuck relay_with 'MPI_Send(0, 0, MPI_INT, rank, 0, WORLD);'
    run -0 labkit grade "$class" --lab relay --out "$BATS_TEST_TMPDIR/out"
    diff - "$BATS_TEST_TMPDIR/out/grades.csv" <<END
student,lab,score,max,status
right,relay,100,100,graded
stuck,relay,0,100,graded
END
    grep -q Deadlock "$BATS_TEST_TMPDIR/out/results/relay/stuck.json"
}

@test "labkit grade runs MPICH in its sandbox" {
    grades_in_sandbox mpich
}

@test "labkit grade runs Open MPI in its sandbox" {
    MPICC=mpicc.openmpi MPIEXEC=mpiexec.openmpi grades_in_sandbox openmpi
}
