/* What the tests of tasks 4 and 5 share. */
#ifndef TRANSPOSES_H
#define TRANSPOSES_H

#include "costs.h"
#include "transpose.h"

static const int ROWS = 192;
static const int COLUMNS = 256;
static const int LONGEST = 40000;
static const size_t BYTES = sizeof(float) * ROWS * COLUMNS;

static inline void expect_awkward_shapes(transpose_function *transpose)
{
    static const int shapes[][2] = {{1, 1},   {2, 3},   {64, 128}, {128, 64}, {33, 33},
                                    {1, 200}, {200, 1}, {67, 131}, {131, 67}};
    for (const int *shape : shapes)
        expect_transposes(transpose, shape[0], shape[1]);
}

/* The bounds in transpose.h. It comes last in a test. */
static inline void expect_largest_shapes(transpose_function *transpose)
{
    static const int shared_out[][2] = {{1024, 1024}, {LONGEST, 26}, {26, LONGEST}};
    for (const int *shape : shared_out) {
        check_trying("transposing a matrix with rows = %d and columns = %d", shape[0], shape[1]);
        expect_large_shared_out((size_t)shape[0] * shape[1], 2, [&](const float *in, float *out) {
            transpose(in, out, shape[0], shape[1]);
        });
    }
    check_trying("transposing a matrix with rows = %d and columns = %d", LONGEST, LONGEST);
    expect_huge((size_t)LONGEST * LONGEST, SAMPLING_DEVICE,
                [&](const float *in, float *out) { transpose(in, out, LONGEST, LONGEST); });
}

/* Leaves the counts of one transpose to be judged. */
static inline void expect_measured(transpose_function *transpose, int rows, int columns)
{
    kernels_reset();
    expect_transposes(transpose, rows, columns);
    expect_parallel(sizeof(float) * rows * columns, 2);
}

static inline void expect_naive(void)
{
    const struct kernel_counts counts = kernels_counts();
    CHECK(counts.shared_requests == 0,
          "The result is right, but it uses shared memory. Leave that to transpose_tiled.");
    if (useful_percent(counts.stores) < LEAST_USEFUL_PERCENT)
        expect_useful("loads", counts.loads);
}

static inline void expect_few_conflicts(void)
{
    const struct kernel_counts counts = kernels_counts();
    CHECK(10 * counts.bank_conflicts <= counts.shared_requests,
          "The result is right, but %ld requests to shared memory have %ld bank conflicts.\n"
          "The target is at most %ld. %s",
          counts.shared_requests, counts.bank_conflicts, counts.shared_requests / 10,
          kernels_explain(BANK_CONFLICTS));
}

/* The same transpose, which fails at once if it has launched a kernel that uses no shared memory.
 */
template <transpose_function transpose>
void through_tile(const float *in, float *out, int rows, int columns)
{
    kernels_reset();
    transpose(in, out, rows, columns);
    CHECK(kernels_launches().count == 0 || kernels_counts().shared_requests > 0 || rows == 1 ||
              columns == 1,
          "It does not go through shared memory. Without __shared__ in front of it, each thread "
          "has\na tile of its own.");
}

#endif
