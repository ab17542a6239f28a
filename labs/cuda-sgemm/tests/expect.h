/* What every rung of the ladder must get right, and what its costs are measured on. */
#ifndef EXPECT_H
#define EXPECT_H

#include "checkers/cuda/sampling.h"
#include "checkers/cuda/streams.h"
#include "products.h"

#include <initializer_list>

static inline void expect_products(sgemm_function *sgemm, std::initializer_list<problem> problems)
{
    const auto on_the_device = [=](struct gemm g) {
        streams_reset({});
        sgemm(g);
        const struct stream_counts counts = streams_counts();
        CHECK(counts.bytes[ENGINE_DOWN] == 0 && counts.host_accesses == 0,
              "It brings data to the host. Do the work on the GPU, in device memory.");
    };
    for (const struct problem &problem : problems)
        expect_product(on_the_device, problem);
}

/* From least to most. Each call gives another. */
static inline int seeded(int least, int most)
{
    static struct generator numbers = {~check_seed()};
    return least + (int)generator_below(&numbers, most - least + 1);
}

static inline struct problem with_seeded_factors(struct problem problem)
{
    problem.alpha = (float)seeded(3, 99);
    problem.beta = (float)seeded(-99, -4);
    return problem;
}

/* Some have rows of whole float4s, and some do not. */
static inline void expect_awkward_shapes(sgemm_function *sgemm)
{
    expect_products(sgemm, {{1, 1, 1},
                            {2, 3, 5},
                            {3, 4, 4},
                            {5, 8, 7},
                            {6, 10, 12},
                            {33, 35, 67},
                            {7, 12, 100},
                            {259, 1, 3},
                            {1, 261, 2},
                            {131, 133, 9},
                            {130, 132, 20},
                            with_seeded_factors({seeded(2, 70), seeded(2, 70), seeded(2, 24)})});
}

static inline void expect_special_cases(sgemm_function *sgemm)
{
    expect_products(sgemm, {{5, 7, 3, 0.5, 0},
                            {8, 8, 8, 1, 0},
                            {9, 6, 5, 1, 1},
                            {4, 8, 4, 0, 2},
                            {5, 7, 0},
                            {4, 8, 0, 1, 0},
                            {0, 4, 4},
                            {4, 0, 4},
                            {seeded(2, 9), seeded(2, 8), seeded(2, 8), (float)seeded(3, 99), 0},
                            with_seeded_factors({seeded(2, 9), seeded(2, 8), 0})});
}

static inline void expect_any_address(sgemm_function *sgemm)
{
    expect_products(sgemm, {{9, 12, 16, 2, -3, 1, 0, 0},
                            {9, 12, 16, 2, -3, 0, 2, 0},
                            {9, 12, 16, 2, -3, 0, 0, 3},
                            {5, 8, 4, 2, 0, 3, 0, 0},
                            {5, 8, 4, 2, 0, 0, 1, 0},
                            {5, 8, 4, 2, 0, 0, 0, 2},
                            {9, 13, 11, 2, 0, 3, 1, 2},
                            {seeded(2, 9), 4 * seeded(1, 3), 4 * seeded(1, 4), 2, -3, seeded(1, 3),
                             seeded(1, 3), seeded(1, 3)}});
}

/* A kernel may take a quicker path where a large tile fits whole. Small shapes never reach it. */
static inline void expect_whole_tiles(sgemm_function *sgemm)
{
    expect_products(sgemm, {{128, 256, 32}, {128, 128, 33}, {128, 129, 32}});
}

static inline void expect_whole_tiles_at_any_address(sgemm_function *sgemm)
{
    expect_products(sgemm, {{128, 128, 32, 2, -3, 1, 0, 0},
                            {128, 128, 32, 2, -3, 0, 2, 0},
                            {128, 128, 32, 2, -3, 0, 0, 3},
                            {128, 128, 16, 2, 0, 0, 0, 1}});
}

static inline void expect_always_right(sgemm_function *sgemm)
{
    expect_awkward_shapes(sgemm);
    expect_special_cases(sgemm);
    expect_any_address(sgemm);
}

static const int LONGEST_SIDE = 40000;

static inline float *sparse(const char *name, int rows, int columns)
{
    return (float *)sampling_array(name, sizeof(float) * rows * columns, SAMPLING_DEVICE);
}

/* Where there are more tiles than blocks, a block does several. What it writes must be right. */
static inline void expect_long_column(sgemm_function *sgemm)
{
    const int m = LONGEST_SIDE;
    check_trying("multiplying with m = %d and n = k = 1, and running only a few blocks", m);
    float *a = sparse("A", m, 1), *b = sparse("B", 1, 1), *c = sparse("C", m, 1);
    const int piece = 1000; /* A longer copy would move nothing. */
    float values[piece];
    for (int i = 0; i < piece; i++)
        values[i] = (float)(i % 9 + 1);
    for (int row = 0; row < m; row += piece)
        CHECK_CUDA(cudaMemcpy(a + row, values, sizeof values, cudaMemcpyHostToDevice));
    CHECK_CUDA(cudaMemcpy(b, values, sizeof *values, cudaMemcpyHostToDevice));
    kernels_reset();
    sgemm({m, 1, 1, 1, a, b, 0, c});
    sampling_expect_written(c);
    if (kernels_launches().count != 1 || kernels_counts().atomics > 0)
        return; /* The blocks that ran may have needed the others. */
    for (int row = 0; row < m; row += piece) {
        float got[piece];
        CHECK_CUDA(cudaMemcpy(got, c + row, sizeof got, cudaMemcpyDeviceToHost));
        for (int i = 0; i < piece; i++)
            CHECK(got[i] == values[i] || got[i] == 0,
                  "Row %d of C should be %g, but is %g.\n"
                  "If a block does several tiles, does it start each one afresh?",
                  row + i, values[i], got[i]);
    }
}

/* Only a few blocks of these launches run, so they must be a test's last. The longest k also runs
 * in full, unless whole blocks go through shared memory for it, which would take too long. */
static inline void expect_largest(sgemm_function *sgemm)
{
    if (kernels_counts().shared_requests == 0)
        expect_products(sgemm, {{1, 2, LONGEST_SIDE}});
    expect_long_column(sgemm);
    for (const int k : {3, LONGEST_SIDE}) {
        const int m = LONGEST_SIDE;
        const int n = LONGEST_SIDE - k % 2;
        check_trying("multiplying with m = %d, n = %d and k = %d, and running only a few blocks", m,
                     n, k);
        float *a = sparse("A", m, k), *b = sparse("B", k, n), *c = sparse("C", m, n);
        if (k == LONGEST_SIDE)
            sampling_allow_steps(400000);
        sgemm({m, n, k, 2, a, b, -3, c});
        sampling_expect_written(c);
    }
}

static const struct problem MEASURED = {256, 256, 32, 1, 0};
static const long SMALL_PATCH = 16;
static const long LARGE_PATCH = 256;

/* Leaves the counts of one product to be judged. */
static inline void expect_measured(sgemm_function *sgemm, long largest_patch)
{
    kernels_reset();
    expect_products(sgemm, {MEASURED});
    const long elements = (long)MEASURED.m * MEASURED.n;
    const long threads = kernels_launches().blocks * kernels_launches().threads_in_block;
    CHECK(threads * largest_patch >= elements,
          "The result is right, but %ld threads compute its %ld elements. Launch at least %ld.",
          threads, elements, elements / largest_patch);
}

static inline double per_thousand(long count)
{
    return 1000.0 * (double)count / MEASURED.m / MEASURED.n / MEASURED.k;
}

static inline void expect_sectors(double most, const char *advice)
{
    const struct traffic loads = kernels_counts().loads;
    const bool wasteful = 2 * loads.bytes <= 32 * loads.sectors;
    CHECK(per_thousand(loads.sectors) <= most,
          "The result is right, but its loads take %.1f sectors for each 1,000 multiply-adds.\n"
          "The target is at most %g. %s",
          per_thousand(loads.sectors), most, wasteful ? kernels_explain(WASTED_SECTORS) : advice);
}

static inline void expect_shared_memory(void)
{
    CHECK(kernels_counts().shared_requests > 0,
          "The result is right, but it does not go through shared memory.");
}

static inline void expect_large_tiles(void)
{
    expect_shared_memory();
    expect_sectors(6, "Give each block a larger tile of C.");
}

static inline void expect_patches(void)
{
    const double most = 25;
    const double requests = per_thousand(kernels_counts().shared_requests);
    expect_shared_memory();
    CHECK(requests <= most,
          "The result is right, but it makes %.1f requests to shared memory for each 1,000\n"
          "multiply-adds. The target is at most %g. Copy each factor to a local variable\n"
          "once, and use it for a whole row or column of the patch.",
          requests, most);
}

#endif
