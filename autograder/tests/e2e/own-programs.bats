#!/usr/bin/env bats
# make run, make check and make trace with FILE, in a week that has each lab with an example.

load ../support/helpers

setup_file() {
    export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache WEEK="$BATS_FILE_TMPDIR/my week's \$folder"
    unset "${!OMP_@}"
    printf '%s\n' '[course]' 'format = 1' 'name = X' '[week 4]' 'title = Y' \
        'labs = processes, producer-consumer, openmp-basics, mpi-deadlock, cuda-coalescing' >"$BATS_FILE_TMPDIR/course.ini"
    KIT=$ROOT labkit handouts --course "$BATS_FILE_TMPDIR/course.ini" --out "$BATS_FILE_TMPDIR"
    mv "$BATS_FILE_TMPDIR/week-04" "$WEEK"
    make -C "$WEEK" program-tool
}

setup() {
    cd "$WEEK" || return
}

# check_example FILE CHECKER LINE FAULT: it is clean, and has that fault without the line that matches.
check_example() {
    run -0 make check FILE="$1"
    says "with the $2 checker"
    says 'No fault'
    never_says 'warning'
    BROKEN=broken.${1##*.}
    grep -v "$3" "$1" >"$BROKEN"
    run -2 make check FILE="$BROKEN"
    says "$4"
}

# The fault in $output has named a command that draws it.
draw_fault() {
    rm -f trace.html
    eval "run -0 $(sed -n 's/^Picture: //p' <<<"$output")"
    grep -q '^{"format":1,[^[]*"fault":true' trace.html
}

@test "the example with processes runs, and its missing wait is found" {
    run -0 make run FILE=labs/processes/example.c
    says 'parent: the child exited with 7'
    check_example labs/processes/example.c plain 'To break' 'A child is never waited for'
    never_says 'Picture:'
    run -2 make trace FILE=broken.c
    says 'draws no picture'
}

@test "the example with threads runs, and both of its races are found" {
    run -0 make run FILE=labs/producer-consumer/example.c
    says '$ cc -Wall -Wextra -g -pthread labs/producer-consumer/example.c -o build/run/example'
    says 'the total is 111'
    check_example labs/producer-consumer/example.c threads 'To break' 'Data race'
    draw_fault
    grep -v 'pthread_mutex_.*lock(' labs/producer-consumer/example.c >"it's \$my \"file\".c"
    run -2 make check FILE="it's \$my \"file\".c"
    says 'Data race'
    first=$output
    eval "run -2 $(sed -n 's/^Replay: //p' <<<"$output")"
    [ "$output" = "$first" ]
    draw_fault
}

@test "the OpenMP example runs, and its race is found" {
    OMP_NUM_THREADS=3 run -0 make run FILE=labs/openmp-basics/example.c
    says '-fopenmp'
    says 'thread 2 of 3'
    says 'there are 8 primes'
    check_example labs/openmp-basics/example.c threads 'To break' 'Data race'
}

@test "the MPI example runs, and its deadlock is found" {
    run -0 make run FILE=labs/mpi-deadlock/example.c NP=3
    says '-n 3 build/run/example'
    says 'rank 2 of 3 sent 4'
    check_example labs/mpi-deadlock/example.c mpi MPI_Send 'Deadlock'
    draw_fault
    PATH=$(path_without 'mpicc' 'mpicc.mpich' 'mpicc.openmpi') run -2 make run FILE=broken.c
    says 'No MPI is installed'
}

@test "the CUDA example is checked with no GPU, and its overrun is found" {
    run -2 make run FILE=labs/cuda-coalescing/example.cu GPU=no
    says 'To run it on the CPU, and look for faults too: make check FILE=labs/cuda-coalescing/example.cu'
    check_example labs/cuda-coalescing/example.cu cuda 'To break' 'thread 232 of block 3'
    draw_fault
}

@test "names, arguments and flags stay text, and the printed commands work in a shell" {
    name="-a 'b' \$(touch made) \`touch made\`;.c"
    printf '%s\n' '#include <stdio.h>' \
        'int main(int argc, char **argv) { printf("%d:%d:%s:%s\n", SIZE, argc, argv[1], argv[2]); }' >"./$name"
    # shellcheck disable=SC2016 # nothing may expand it
    expected='3:3:two words:$(touch made)*'
    for command in check run; do
        run -0 make $command FILE="$name" FLAGS='-O2 -D SIZE=3' ARGS="'two words' '\$(touch made)*'"
        says "$expected"
    done
    rm -r build/run/-a*
    [ "$(sed -n 's/^\$ //p' <<<"$output" | sh)" = "$expected" ]
    [ ! -e made ]
}

@test "several files make one program, whose main is the first" {
    echo 'int seven(void); int main(void) { return seven() - 7; }' >first.c
    echo 'int seven(void) { return 7; } int main(void) { return 1; }' >second.c
    run -2 make run FILE=first.c
    says "FILE='mine.c other.c'"
    run -0 make run FILE='first.c second.c'
    run -0 make check FILE='first.c sec*.c'
}

@test "a missing file, a wrong setting and a file with no main are explained" {
    echo 'int main(void) { return 0; }' >serial.c
    while IFS='|' read -r words expected; do
        # shellcheck disable=SC2086 # several words
        run -2 make $words </dev/null
        says "$expected"
    done <<'END'
run|name a program that has a main
check FILE=absent.c|cannot read absent.c
run FILE=Makefile|give source code
run FILE=serial.c NP=2|does not include mpi.h
run FILE=serial.c SEED=2|are for make check
check FILE=serial.c SEED=2|this program gets the plain checker
check FILE=serial.c CHECKER=other|give plain, threads
run FILE=serial.c ARGS="|with no partner
run FILE=labs/processes/series.c|needs a main function
END
}

@test "a lab's file with a main runs, and that main costs nothing in its tests or its benchmark" {
    cd labs/processes
    for file in $(make -s student-files); do
        cp "$ROOT/solutions/processes/$file" .
        printf '%s\n' '#include <stdio.h>' "int main(void) { puts(\"main of $file\"); }" >>"$file"
    done
    for command in run check; do
        run -0 make $command FILE=pipes.c
        says 'main of pipes.c'
    done
    run -0 make test
    says 'Score: 100/100'
    run -0 make bench-program
}
