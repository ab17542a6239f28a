#!/usr/bin/env bats
# The mpi checker: its verdicts on the programs in mpi/, and labkit check mpi.

load ../support/helpers

setup_file() {
    copy_kit
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    use mpich
}

# use LIBRARY: each has a cache of its own, so that its checker is built once.
use() {
    command -v "mpiexec.$1" >/dev/null || skip "$1 is not installed"
    export MPICC=mpicc.$1 MPIEXEC=mpiexec.$1 XDG_CACHE_HOME=$BATS_FILE_TMPDIR/$1-${CC:-cc}
}

# judge_cases FILE: builds it once, and gives each case to the referee that labkit check has built.
judge_cases() {
    local file=$BATS_TEST_DIRNAME/mpi/$1
    KEEP_AS=$PWD/program run -0 labkit check mpi -n 1 "$file"
    LABKIT_RANKS=4 judge_each "$file" "$XDG_CACHE_HOME"/labkit/check-*/build/check-mpi \
        "$PWD/program"
}

# write_program CODE [DEFINITIONS]: own.c, with the code at line 6, between MPI_Init and MPI_Finalize.
write_program() {
    {
        printf '#include <%s.h>\n' mpi stdio unistd
        printf '%s\n' "${2:-}" 'int main(void) { int rank; MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &rank);' \
            "$1" 'return MPI_Finalize(); }'
    } >own.c
}

conforms() {
    local file=$BATS_TEST_DIRNAME/mpi/conformance.c
    "$MPICC" "$file" -o plain
    NP=4 sh "$ROOT/autograder/checkers/mpi/plain/start.sh" ./plain >expected
    grep -q '^3 small grid' expected
    run -0 labkit check mpi --seed "$1" "$file"
    diff expected <(sed '/^$/,$d' <<<"$output")
}

# bats test_tags=quick
@test "deadlocks, polling loops, orders of arrival and exits" {
    judge_cases waits.c
}

# bats test_tags=quick
@test "mismatched calls and bad arguments" {
    judge_cases arguments.c
}

# bats test_tags=quick
@test "buffers, and leaked requests and messages" {
    judge_cases buffers.c
}

@test "datatypes against C types, and operations against datatypes" {
    judge_cases types.c
}

@test "an unset value is a fault only if it makes a difference" {
    judge_cases unset.c
}

@test "when the time is up, the verdict says how far the program got" {
    LABKIT_SECONDS=2 judge_cases endless.c
}

@test "a program that stops before it communicates cannot be checked" {
    stops() {
        write_program "if (!access(\"missing\", F_OK)) MPI_Barrier(MPI_COMM_WORLD); $1"
        run -2 labkit check mpi own.c
        says "$2"
        says 'give them after --'
    }
    stops 'MPI_Abort(MPI_COMM_WORLD, 1);' 'calls MPI_Abort at own.c:6 before it has communicated'
    stops 'return 0;' 'exits with status 0 before'
    stops '' 'without reaching any of its sends'
    echo 'int main(void) { return 1; }' >own.c
    run -2 labkit check mpi own.c
    says 'without calling MPI_Init'
}

@test "a program with nothing to communicate is checked, and may read OpenMP's clock" {
    write_program 'double start = omp_get_wtime(); sleep(2); printf("%.0f s\n", omp_get_wtime() - start);' \
        'double omp_get_wtime(void);'
    run -0 labkit check mpi own.c
    says '2 s'
    write_program 'return 0;'
    run -1 labkit check mpi own.c
    says 'without calling MPI_Finalize'
}

@test "an old textbook's program, with a void main and calls of MPI 1, is clean" {
    cat >own.c <<'END'
#include <mpi.h>
#include <stdio.h>
void main(int argc, char **argv) {
    int values[3];
    MPI_Aint first, last;
    MPI_Init(&argc, &argv);
    MPI_Errhandler_set(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Address(&values[0], &first);
    MPI_Address(&values[2], &last);
    MPI_Finalize();
    printf("%ld bytes apart\n", last - first);
}
END
    run -0 labkit check mpi -n 1 own.c
    says '8 bytes apart'
}

@test "persistent requests, non-blocking collectives, and buffered and ready sends" {
    judge_cases requests.c
}

@test "the programs that courses teach" {
    judge_cases algorithms.c
}

@test "every modelled call does what MPICH does" {
    conforms 1
}

@test "Open MPI gets the same results and verdicts" {
    use openmpi
    conforms 2
    ONLY_CASES='^(members_swapped|operation_does_not_fit|request_never_started)$' judge_cases arguments.c
    ONLY_CASES='^(overhead_is_forgotten|forms_do_not_match|claimed_message_is_gone)$' judge_cases requests.c
    ONLY_CASES='fit$|allowed$|variables$|wrong_order' judge_cases types.c
    ONLY_CASES=^halo judge_cases algorithms.c
}

@test "clang gets the same verdicts" {
    command -v clang >/dev/null || skip 'clang is not installed'
    export CC=clang
    use mpich
    ONLY_CASES='early|_bytes|bytes_|wrong_c|pointer|gone' judge_cases buffers.c
    ONLY_CASES='fit$|variables$|matrix|text|member' judge_cases types.c
    ONLY_CASES='result|zero|rest' judge_cases unset.c
    ONLY_CASES='test_loop|gives_up' judge_cases waits.c
}

@test "a rank that computes for 10 s raises no alarm" {
    # The checker does not shorten this wait, and it takes no processor from the other tests.
    write_program 'if (rank == 1) poll(0, 0, 10000); MPI_Barrier(MPI_COMM_WORLD);' '#include <poll.h>'
    run -0 labkit check mpi --seconds 100 own.c
    says 'No fault on 4 ranks.'
}

@test "rank 0 reads a file or a pipe in every order, and the output is shown once" {
    write_program 'int n = 0; if (rank == 0 && scanf("%d", &n) != 1) return 1; printf("%d has %d\n", rank, n);
        MPI_Iprobe(0, 0, MPI_COMM_WORLD, &n, MPI_STATUS_IGNORE);'
    echo 17 >input
    run -0 labkit check mpi -n 2 own.c <input
    says_once '0 has 17'
    says '6 orders'
    run -0 labkit check mpi -n 2 own.c < <(echo 18)
    says_once '0 has 18'
}

@test "a rank that is killed while it waits for its turn is named" {
    write_program 'int process = getpid(); MPI_Bcast(&process, 1, MPI_INT, 1, MPI_COMM_WORLD);
        if (rank == 0) { kill(process, SIGKILL); poll(0, 0, 200); }' $'#include <poll.h>\n#include <signal.h>'
    run -1 labkit check mpi -n 2 own.c
    says 'Rank 1 was killed'
}

@test "an interrupted check leaves no process and no file" {
    write_program 'fprintf(fopen("started", "w"), "%d", getpid()); fflush(0); pause();'
    mkdir tmp
    set -m
    TMPDIR=$PWD/tmp "$ROOT/build/labkit" --kit "$KIT" check mpi own.c </dev/null 3>&- &
    set +m
    eventually test -s started
    kill -INT -- "-$!"
    wait "$!" || true
    [ ! -e "/proc/$(<started)" ]
    [ -z "$(ls -A tmp)" ]
}

@test "a fault is given its line, in a file with an awkward name and a compound literal" {
    write_program 'MPI_Send((int[]){1, 2}, 2, MPI_INT, rank, 0, MPI_COMM_WORLD);'
    mv own.c "it's \$(a) 100%.c"
    run -1 labkit check mpi -n 9 "it's \$(a) 100%.c"
    says "rank 8  in MPI_Send at it's \$(a) 100%.c:6 waits for rank 8"
}

@test "what the checker does not model is named, and so is an error" {
    refused() {
        write_program "$1"
        run -2 labkit check mpi own.c
        says "$2"
        says "$3"
        never_says LABKIT
    }
    refused 'MPI_Isendrecv_replace(0, 0, MPI_INT, 0, 0, 0, 0, MPI_COMM_WORLD, 0);' MPI_Isendrecv_replace 'Use MPI_Isend'
    refused 'MPI_Info_create(0);' MPI_Info_create README.md
    refused 'MPI_Get_accumulate(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);' MPI_Get_accumulate 'Use messages'
    refused 'PMPI_Barrier(MPI_COMM_WORLD);' PMPI_Barrier 'Call it without the P'
    refused 'fork();' fork 'one thread'
    refused 'MPI_Send(&rank, 1);' own.c:6 'too few arguments'
}
