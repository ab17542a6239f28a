/* What the tests expect of the checker's counts, and of the largest sizes. */
#ifndef COSTS_H
#define COSTS_H

#include "checkers/cuda/sampling.h"
#include "expect.h"

/* Checks the result, and returns the useful bytes. */
static inline double measure(const struct rung &rung, const struct problem &problem)
{
    expect_attends(rung, problem);
    double tokens = 0;
    for (const int length : problem.lengths)
        tokens += length;
    return tokens * problem.kv_heads * 2 * HEAD_SIZE * sizeof(__half);
}

static inline void expect_one_pass(double useful)
{
    const struct traffic loads = kernels_counts().loads;
    const double moved = 32.0 * (double)loads.sectors / useful;
    const double asked = (double)loads.bytes / useful;
    CHECK(moved <= MAX_BYTES_MOVED,
          "The result is right, but loads move %.2f bytes for each useful one. The target is "
          "%.2f.\n%s",
          moved, MAX_BYTES_MOVED,
          asked > MAX_BYTES_MOVED ? "Something is loaded more than once: keys, values or the "
                                    "query. `make counts` shows which line."
                                  : kernels_explain(WASTED_SECTORS));
}

static inline void expect_wide(double useful)
{
    const double bytes = useful / (double)kernels_counts().loads.requests;
    CHECK(bytes >= MIN_BYTES_IN_REQUEST,
          "The result is right, but a warp's load request brings only %.0f useful bytes. The "
          "target is %ld.\n"
          "Let each lane load 8 halves at once, as a uint4. Loads of the table are requests too.",
          bytes, MIN_BYTES_IN_REQUEST);
}

static inline void expect_balanced(double useful)
{
    const double percent = 100 * 32.0 * (double)kernels_launches().most_sectors / useful;
    CHECK(percent <= MAX_BUSIEST_PERCENT,
          "The result is right, but one thread block loads %.1f%% of the batch. The target is "
          "%ld%%.\nThe other SMs would wait for it. Cut the long sequence into more chunks.\n"
          "If they are very short already, the busy thread block is the one that merges them.",
          percent, MAX_BUSIEST_PERCENT);
}

/* One long sequence among short ones. */
static inline void expect_all_targets(const struct rung &rung)
{
    const double useful = measure(rung, {1, 1, {40, seeded(4096, 4200), 7}});
    expect_balanced(useful);
    expect_one_pass(useful);
    expect_wide(useful);
}

static inline void expect_shared_loads(const struct rung &rung)
{
    for (int group = 2; group <= 4; group *= 2) {
        const double useful = measure(rung, {group, 1, {seeded(1000, 1024)}});
        expect_one_pass(useful);
        expect_wide(useful);
    }
}

static inline void *sparse(const char *name, size_t bytes)
{
    return sampling_array(name, bytes, SAMPLING_DEVICE);
}

/* Only a few thread blocks run, so this looks only for a bad launch or a bad address, and must come
 * last in a test. Each sequence starts with the last block of a pool of 2^32 numbers. */
static inline void expect_no_fault(const struct rung &rung, const struct problem &problem)
{
    trying(rung, problem, ", in a pool of 2^32 numbers");
    struct decode d = shape_of(problem);
    const size_t pool_numbers = (size_t)1 << 32;
    const int last_block = (int)(pool_numbers / HEAD_BLOCK / d.kv_heads) - 1;
    const size_t query_bytes = sizeof(__half) * d.sequences * d.heads * HEAD_SIZE;
    sampling_allow_steps(100000);
    int *lengths = (int *)sparse("d.lengths", sizeof(int) * d.sequences);
    int *tables = (int *)sparse("d.tables", sizeof(int) * d.sequences * d.table_width);
    for (int s = 0; s < d.sequences; s++) {
        CHECK_CUDA(
            cudaMemcpy(lengths + s, problem.lengths + s, sizeof(int), cudaMemcpyHostToDevice));
        CHECK_CUDA(cudaMemcpy(tables + (size_t)s * d.table_width, &last_block, sizeof(int),
                              cudaMemcpyHostToDevice));
    }
    d.lengths = lengths;
    d.tables = tables;
    d.queries = (const __half *)sparse("d.queries", query_bytes);
    d.keys = (const __half *)sparse("d.keys", sizeof(__half) * pool_numbers);
    d.values = (const __half *)sparse("d.values", sizeof(__half) * pool_numbers);
    d.out = (__half *)sparse("d.out", query_bytes);
    const size_t scratch_bytes = scratch_for(rung, problem);
    d.scratch = scratch_bytes > 0 ? sparse("d.scratch", scratch_bytes) : NULL;
    rung.attend(d);
    CHECK_CUDA(cudaGetLastError());
    CHECK_CUDA(cudaDeviceSynchronize());
}

static inline void expect_largest(const struct rung &rung)
{
    struct problem widest = {64, 64};
    for (int &length : widest.lengths)
        length = 3;
    expect_no_fault(rung, widest);
    expect_no_fault(rung, {2, 2, {MAX_LENGTH}});
}

/* All that a stretch must get right. */
static inline void expect_always_right(const struct rung &rung)
{
    expect_basics(rung);
    expect_any_length(rung);
    expect_any_heads(rung);
    expect_chunks(rung);
    expect_any_scores(rung, 290);
    expect_largest(rung);
}

#endif
