#include "bench_kernels.h"

#include "fuse.h"
#include "generator.h"
#include "sums.h"
#include "sweep.h"
#include "timing.h"
#include "transpose.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PAGE = 4096,
    MIB = 1 << 20,
    SMALLEST_MATRIX = 64 * MIB,
    LARGEST_MATRIX = 256 * MIB,
    STAGGER = 72 /* Elements. Arrays a power of two apart would fight over the same sets. */
};

static double *input;
static double *output;
static size_t cells;
static size_t length;

static double *quarter(double *block, size_t which)
{
    return block + which * length;
}

struct blocks allocate_blocks(void)
{
    const size_t cache = (size_t)timing_last_cache();
    size_t bytes = SMALLEST_MATRIX;
    while (bytes < 4 * cache && bytes < LARGEST_MATRIX)
        bytes *= 2;
    cells = bytes / sizeof(double);
    length = cells / 4 - STAGGER;
    input = aligned_alloc(PAGE, 2 * bytes + PAGE);
    if (!input)
        err(1, "cannot allocate two blocks of %zu MiB", bytes / MIB);
    output = input + cells + PAGE / 2 / sizeof(double);

    /* Small whole numbers make every result exact. */
    struct generator numbers = {1};
    for (size_t i = 0; i < cells; i++)
        input[i] = generator_below(&numbers, 1000);

    printf("One core; each matrix takes %zu MiB, and each array a quarter of that.\n", bytes / MIB);
    if (cache == 0)
        puts("Linux does not give the size of the last cache, so some data may stay in it.");
    else
        printf("The last cache holds %zu MiB%s.\n", cache / MIB,
               bytes < 2 * cache ? ", so some data may stay in it and flatter the times" : "");
    puts("Times are medians; a spread is the distance between the quartiles.\n");
    return (struct blocks){input, output, cells, length};
}

/* The compute roof: independent chains of additions and multiplications, in registers, on the
 * 16-byte vectors that every x86-64 and AArch64 processor has. */
typedef double pair_t __attribute__((vector_size(16)));

void only_arithmetic(void *unused)
{
    (void)unused;
    static volatile double source = 1.000000001;
    const pair_t step = {source, source};
    pair_t sums[CHAINS];
    pair_t products[CHAINS];
#pragma GCC unroll 8
    for (int i = 0; i < CHAINS; i++)
        sums[i] = products[i] = (pair_t){source, source};
    for (int round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 8
        for (int i = 0; i < CHAINS; i++) {
            sums[i] += step;
            products[i] *= step;
        }
    }
    pair_t total = {0, 0};
#pragma GCC unroll 8
    for (int i = 0; i < CHAINS; i++)
        total += sums[i] + products[i];
    output[0] = total[0] + total[1];
}

/* The bandwidth roof is the better of these two, since one core's rate depends on how many arrays
 * it streams at once. */
void stream_one(void *unused)
{
    (void)unused;
    const pair_t *from = (const pair_t *)input;
    pair_t *to = (pair_t *)output;
    for (size_t i = 0, pairs = cells / 2; i < pairs; i++)
        to[i] = -from[i];
}

void stream_four(void *unused)
{
    (void)unused;
    const pair_t *from = (const pair_t *)input;
    pair_t *to = (pair_t *)output;
    const size_t apart = length / 2;
    for (size_t i = 0, pairs = length / 2; i < pairs; i++)
        to[i] = from[i] + from[apart + i] + from[2 * apart + i] + from[3 * apart + i];
}

/* The temporaries exist already, so the comparison leaves out malloc and page faults. */
void three_loops(void *unused)
{
    (void)unused;
    const double *a = quarter(input, 0), *b = quarter(input, 1);
    const double *c = quarter(input, 2), *d = quarter(input, 3);
    double *e = quarter(output, 0), *sum = quarter(output, 1), *product = quarter(output, 2);
    for (size_t i = 0; i < length; i++)
        sum[i] = a[i] + b[i];
    for (size_t i = 0; i < length; i++)
        product[i] = sum[i] * c[i];
    for (size_t i = 0; i < length; i++)
        e[i] = d[i] + product[i];
}

/* In the two experiments, volatile makes the compiler keep loads and stores that have no use. */
void three_loops_on_element_0(void *unused)
{
    (void)unused;
    const volatile double *a = quarter(input, 0), *b = quarter(input, 1);
    const volatile double *c = quarter(input, 2), *d = quarter(input, 3);
    volatile double *e = quarter(output, 0), *sum = quarter(output, 1),
                    *product = quarter(output, 2);
    for (size_t i = 0; i < length; i++)
        sum[0] = a[0] + b[0];
    for (size_t i = 0; i < length; i++)
        product[0] = sum[0] * c[0];
    for (size_t i = 0; i < length; i++)
        e[0] = d[0] + product[0];
}

static void move_only(double *to, const double *copied, const volatile double *dropped)
{
    for (size_t i = 0; i < length; i++) {
        (void)dropped[i];
        to[i] = copied[i];
    }
}

void three_loops_without_arithmetic(void *unused)
{
    (void)unused;
    move_only(quarter(output, 1), quarter(input, 0), quarter(input, 1));
    move_only(quarter(output, 2), quarter(output, 1), quarter(input, 2));
    move_only(quarter(output, 0), quarter(input, 3), quarter(output, 2));
}

void your_combine(void *unused)
{
    (void)unused;
    combine(output, quarter(input, 0), quarter(input, 1), quarter(input, 2), quarter(input, 3),
            length);
}

void naive_sums(void *argument)
{
    const struct shape shape = *(struct shape *)argument;
    for (size_t column = 0; column < shape.columns; column++) {
        double sum = 0;
        for (size_t row = 0; row < shape.rows; row++)
            sum += input[row * shape.columns + column];
        output[column] = sum;
    }
}

void your_sums(void *argument)
{
    const struct shape *shape = argument;
    column_sums(output, input, shape->rows, shape->columns);
}

void naive_transpose(void *argument)
{
    const struct shape shape = *(struct shape *)argument;
    for (size_t row = 0; row < shape.rows; row++)
        for (size_t column = 0; column < shape.columns; column++)
            output[column * shape.rows + row] = input[row * shape.columns + column];
}

void your_transpose(void *argument)
{
    const struct shape *shape = argument;
    transpose(output, input, shape->rows, shape->columns);
}

void naive_sweep(void *argument)
{
    const struct shape shape = *(struct shape *)argument;
    for (size_t row = 1; row + 1 < shape.rows; row++) {
        for (size_t column = 1; column + 1 < shape.columns; column++) {
            const size_t cell = row * shape.columns + column;
            output[cell] = 0.25 * (input[cell - shape.columns] + input[cell - 1] + input[cell + 1] +
                                   input[cell + shape.columns]);
        }
    }
}

void your_sweep(void *argument)
{
    const struct shape *shape = argument;
    sweep(output, input, shape->rows, shape->columns);
}
