/* The work that run.c and bench.c give to the farm, and a guard against waiting forever. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SIDE = 256,
    PIXELS = SIDE * SIDE,
    MOST_ITERATIONS = 1000,
    PATIENCE_SECONDS = 60
};

/* One task: the iterations for one pixel of the Mandelbrot set. That is also its cost, and the rows
 * in the middle cost by far the most. */
static inline long iterations_at(long pixel)
{
    const long row = pixel / SIDE;
    const double real = -2 + 3.0 * (double)(pixel % SIDE) / SIDE;
    const double imaginary = -1.5 + 3.0 * (double)row / SIDE;
    double x = 0;
    double y = 0;
    long iterations = 0;
    for (; iterations < MOST_ITERATIONS && x * x + y * y <= 4; iterations++) {
        const double next_x = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next_x;
    }
    return iterations;
}

/* 0, 1, 2 and so on, for the caller to free. */
static inline long *new_numbers(int count)
{
    long *numbers = malloc(count * sizeof *numbers);
    if (!numbers)
        err(1, "cannot hold %d numbers", count);
    for (int i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}

static inline void give_up(int number)
{
    static const char words[] = "A rank is still waiting after a minute. Try make test.\n";
    (void)number;
    _exit(write(STDERR_FILENO, words, sizeof words - 1) < 0 ? 2 : 1);
}

/* Plain MPI would wait forever, say for a master that is not yet written. */
static inline void limit_waiting(void)
{
    signal(SIGALRM, give_up);
    alarm(PATIENCE_SECONDS);
}

#endif
