/* A whole OpenMP program. A team of threads shares a loop that counts the primes below 20.
 *
 *   make run FILE=example.c      builds it and runs it; OMP_NUM_THREADS=4 sets the team's size
 *   make check FILE=example.c    looks for faults in it, under many schedules
 */
#include <omp.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    LIMIT = 20
};

static bool is_prime(int number)
{
    for (int divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return true;
}

int main(void)
{
    int count = 0; /* It is declared before the parallel loop, so all the threads share it. */
#pragma omp parallel for
    for (int number = 2; number < LIMIT; number++) {
        if (is_prime(number)) {
            printf("thread %d of %d found %d\n", omp_get_thread_num(), omp_get_num_threads(),
                   number);
#pragma omp atomic /* To break the program, remove this line. */
            count++;
        }
    }
    printf("there are %d primes below %d\n", count, LIMIT);
    return 0;
}
