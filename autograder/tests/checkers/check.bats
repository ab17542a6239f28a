#!/usr/bin/env bats
# What labkit check does for every checker, tried on threads; and labkit check memory.

load ../support/helpers

KIT=$ROOT

setup_file() {
    export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$BATS_FILE_TMPDIR/cache}
    unset "${!OMP_@}"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# write_pair WORKER [MAIN] [DEFINITIONS]: own.c, in which main runs its code, then two threads run
# theirs, with `id` 0 and 1.
write_pair() {
    printf '#include <%s.h>\n' assert pthread stdalign stdatomic stdio stdlib string unistd >own.c
    cat >>own.c <<END
${3:-}
static void *work(void *argument) { const long id = (long)argument; $1; return NULL; }
int main(int argc, char **argv) {
    ${2:-};
    pthread_t threads[2];
    for (long i = 0; i < 2; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    for (long i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}
END
}

@test "several files, -I, -D and -l are taken as a compiler takes them, and replayed" {
    mkdir "my \$parts" libraries
    echo 'void count(void); int pause(void); int seven(void);' >"my \$parts/count.h"
    printf '%s\n' 'static int total;' 'void count(void) { if (RACES) total++; }' 'int pause(void) { return 3; }' \
        >"my \$parts/count.c"
    echo 'int seven(void) { return 7; }' | cc -x c -c - -o seven.o
    ar rc libraries/libseven.a seven.o
    write_pair 'count()' 'assert(pause() == 3 && seven() == 7 && !strcmp(WORDS, "a \\ '\''b") && !strcmp(argv[1], "x.c"))' \
        '#include "count.h"'
    options=(-I "my \$parts" "-DWORDS=\"a \\\\ 'b\"" -Llibraries -lseven -lm -lgomp own.c "my \$parts/"count.[ch])
    run -0 labkit check threads --schedules 5 -O2 -g -Wall -std=c99 -pthread -fopenmp -DRACES=0 "${options[@]}" -- x.c
    run -1 labkit check threads "${options[@]}" -D RACES -- x.c
    says 'count.c:2'
    first=$output
    eval "run -1 $(sed -n 's/^Replay: //p' <<<"$output")"
    [ "$output" = "$first" ]

    run -2 labkit check threads "${options[@]}" -DRACES own.c
    says 'multiple definition'
    run -2 labkit check threads own.c seven.o
    says 'seven.o is compiled already'
    run -2 labkit check threads --seconds 0 own.c
    says '--seconds 0'
    run -2 labkit check threads -seed 3 own.c
    says 'no option -seed'
    run -2 labkit report -lm
    says 'does not take -l'
}

@test "every schedule reads the same input, from a pipe or a file" {
    write_pair 'if (number == 2 && rand() % 50 == 0) total++' 'if (scanf("%d", &number) != 1) return 3' \
        'static int number, total;'
    run -0 labkit check threads own.c < <(echo 1)
    says 'No fault in 2000 schedules.'
    echo 2 >input
    run -1 labkit check threads --schedules 100000 own.c <input
    says 'Data race'
    run -2 labkit check threads own.c </dev/null
    says 'exited with status 3'
    says 'started no thread'
    run -2 labkit check threads own.c < <(yes)
    says 'input is over 256 MiB'
}

@test "a program that reads no input leaves it to the script around it" {
    write_pair ''
    [ "$(printf '1\n2\n' | while read -r count; do labkit check threads --schedules "$count" own.c; done | xargs)" = \
        'No fault in 1 schedule. No fault in 2 schedules.' ]
}

@test "a program that starts no thread is neither clean nor at fault" {
    for body in 'return 0' 'return atoi(argv[1])'; do
        write_pair '' "$body"
        run -2 labkit check threads own.c
        says 'started no thread'
        never_says 'No fault'
    done
}

@test "a void main has no exit status" {
    write_pair '' '' '#define main start'
    # The macro makes sure of what is left in the register.
    printf '%s\n' '#define void int' 'void main() { int start(int, char **); start(0, 0); return 3; }' >main.c
    run -0 labkit check threads --schedules 5 own.c main.c
}

@test "a right program that never ends is clean for its first steps, and a wrong one is not" {
    for loop in 'for (;;) { count++; puts("tick"); }' 'for (;;) count ^= 1'; do
        write_pair "$loop" '' 'static atomic_long count;'
        run -0 labkit check threads --seconds 1 own.c
        says 'No fault in the first'
        [ "${#lines[@]}" -lt 30 ]
    done
    write_pair 'for (;;) count++' '' 'static long count;'
    run -1 labkit check threads --seconds 1 own.c
}

@test "a program that ends in only some schedules is not called clean" {
    write_pair 'while (getpid() % 2 == 0) count++' '' 'static atomic_long count;'
    run -2 labkit check threads --schedules 2 --seconds 600 own.c
    says 'had not ended'
}

@test "the verdict says when the time was up, and only a terminal sees the progress" {
    write_pair ''
    run -0 labkit check threads --schedules 2000000000 --seconds 2 own.c
    says 'The time was up before all 2000000000 schedules'
    never_says ' s: schedule'
    export LABKIT KIT
    # shellcheck disable=SC2016 # the inner shell expands them
    run -0 script -qec '"$LABKIT" --kit "$KIT" check threads --schedules 2000000000 --seconds 3 own.c' /dev/null </dev/null
    says ' s: schedule'
}

@test "false sharing is found in arrays, between variables and on the heap" {
    loop='for (int i = 0; i < 20000; i++)'
    write_pair "$loop counts[id]++" 'for (int i = 0; i < 2000000; i++) continue' 'static alignas(64) long counts[2];'
    run -1 labkit check memory own.c
    says 'False sharing'
    says '11111111 22222222 ........'
    says 'own.c:10'
    write_pair "$loop if (id) left++; else right++" '' 'static alignas(64) int left; static int right;'
    run -1 labkit check memory own.c
    write_pair "$loop parts[id].ends[i % 2 * 7]++" 'parts = calloc(2, 64)' 'static struct { long ends[8]; } *parts;'
    run -1 labkit check memory own.c
    says 'the block from own.c:12'
}

@test "padding, true sharing, one lock for all, and neighbours that meet seldom are no false sharing" {
    loop='for (int i = 0; i < 20000; i++)'
    write_pair "$loop counts[id].own++" '' 'static struct { alignas(64) long own; } counts[2];'
    run -0 labkit check memory own.c
    says 'No false sharing or other fault in 4 schedules.'
    write_pair "$loop { count++; pthread_mutex_lock(&lock); sides[id]++; pthread_mutex_unlock(&lock); }" '' \
        'static alignas(64) atomic_long count, sides[8]; static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;'
    run -0 labkit check memory own.c
    write_pair "for (int row = 0; row < 20; row++) $loop sums[id * 20 + row]++" '' 'static alignas(64) long sums[40];'
    run -0 labkit check memory own.c
    write_pair 'count++' '' 'static long count;'
    run -1 labkit check memory own.c
    says 'Data race'
}

@test "false sharing is found in an OpenMP program that is too long to finish" {
    printf '%s\n' '#include <omp.h>' 'static _Alignas(64) long counts[8];' 'int main(void) {' '#pragma omp parallel for' \
        'for (long i = 0; i < 1000000000000; i++) counts[omp_get_thread_num()]++; }' >own.c
    run -1 labkit check memory --seconds 2 own.c
    says 'omp thread 3 writes it'
}

@test "--trace draws right and wrong programs, and a fault prints the command for it" {
    write_pair 'count++' '' 'static atomic_long count; /* </script> */'
    for checker in threads memory; do
        run -0 labkit check $checker --trace "$checker's page.html" own.c
        grep -q '^{"format":1,[^[]*"fault":false.*"name":"own.c".*\\u003c/script>' "$checker's page.html"
    done
    write_pair 'count++' '' 'static long count;'
    run -1 labkit check threads own.c
    [ ! -e trace.html ]
    eval "run -1 $(sed -n 's/^Picture: //p' <<<"$output")"
    grep -q '^{"format":1,[^[]*"fault":true.*Data race' trace.html
}

@test "--trace overwrites nothing but a page" {
    write_pair ''
    cp own.c kept
    cp own.c source.html
    ln -s source.html linked.c
    run -2 labkit check threads --trace own.c own.c
    says 'would overwrite source code'
    run -2 labkit check threads --trace source.html linked.c
    says 'would overwrite source code'
    run -2 labkit check threads --trace kept own.c
    says 'must end in .html'
    run -2 labkit check threads --trace absent/page.html own.c
    says 'cannot write the picture'
    ln -s kept link.html
    run -0 labkit check threads --schedules 1 --trace link.html own.c
    cmp own.c kept
    cmp own.c source.html
}
