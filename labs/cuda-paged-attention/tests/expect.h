/* The result that the tests expect, on the CPU and on a GPU. */
#ifndef EXPECT_H
#define EXPECT_H

#include "batch.h"

/* The definition in attention.h. A double can hold exp(200), so this needs no maximum. */
static inline void attend_plainly(const struct batch &batch, int s, int head, double *wanted)
{
    const int kv_head = head / (batch.d.heads / batch.d.kv_heads);
    double query[HEAD_SIZE];
    for (int i = 0; i < HEAD_SIZE; i++) {
        query[i] = __half2float(batch.queries.host[(s * batch.d.heads + head) * HEAD_SIZE + i]);
        wanted[i] = 0;
    }
    double total = 0;
    for (int token = 0; token < batch.lengths.host[s]; token++) {
        const size_t place = batch.place(s, kv_head, token);
        double product = 0;
        for (int i = 0; i < HEAD_SIZE; i++)
            product += query[i] * __half2float(batch.keys.host[place + i]);
        const double weight = exp(product * SCORE_SCALE);
        total += weight;
        for (int i = 0; i < HEAD_SIZE; i++)
            wanted[i] += weight * __half2float(batch.values.host[place + i]);
    }
    for (int i = 0; i < HEAD_SIZE; i++)
        wanted[i] /= total;
}

static inline void expect_result(struct batch &batch, const char *advice)
{
    const struct decode &d = batch.d;
    const unsigned short unwritten = __half_as_ushort(batch.out.host[0]);
    CHECK_CUDA(cudaMemcpy(batch.out.host, d.out, batch.out.bytes, cudaMemcpyDeviceToHost));
    for (int query = 0; query < d.sequences * d.heads; query++) {
        const int s = query / d.heads, head = query % d.heads;
        double wanted[HEAD_SIZE];
        attend_plainly(batch, s, head, wanted);
        for (int i = 0; i < HEAD_SIZE; i++) {
            const __half got = batch.out.host[query * HEAD_SIZE + i];
            CHECK(__half_as_ushort(got) != unwritten, "out[%d][%d][%d] was never written.", s, head,
                  i);
            CHECK(
                fabs(__half2float(got) - wanted[i]) <= 0.0005 + 0.001 * fabs(wanted[i]),
                "out[%d][%d][%d] is %.4f, but should be %.4f. That sequence has %d token%s.\n%s%s",
                s, head, i, __half2float(got), wanted[i], batch.lengths.host[s],
                plural(batch.lengths.host[s]), advice,
                __hisnan(got) ? "\nA NaN also comes from subtracting -INFINITY from itself, as "
                                "when a team has no token."
                              : "");
        }
    }
}

static inline void trying(const struct rung &rung, const struct problem &problem,
                          const char *remark)
{
    const struct decode d = shape_of(problem);
    struct string lengths = {""};
    for (int s = 0; s < min(d.sequences, 8); s++)
        string_add(&lengths, "%s%d", s > 0 ? ", " : "", problem.lengths[s]);
    if (d.sequences > 8)
        string_add(&lengths, " and %d more", d.sequences - 8);
    check_trying("calling %s with heads = %d, kv_heads = %d and lengths %s%s", rung.name, d.heads,
                 d.kv_heads, lengths.text, remark);
}

static inline size_t scratch_for(const struct rung &rung, const struct problem &problem)
{
    return rung.scratch_bytes ? rung.scratch_bytes(shape_of(problem)) : 0;
}

/* The checker's counts are then those of this call. */
static inline void expect_attends(const struct rung &rung, const struct problem &problem)
{
    trying(rung, problem, "");
    struct batch batch(problem);
    buffer<char> scratch("d.scratch", scratch_for(rung, problem));
    batch.d.scratch = scratch.bytes > 0 ? scratch.upload() : NULL;
#ifdef LABKIT_CUDA_RUNTIME_H
    kernels_reset();
    streams_reset({});
#endif
    rung.attend(batch.d);
    CHECK_CUDA(cudaGetLastError());
    CHECK_CUDA(cudaDeviceSynchronize());
#ifdef LABKIT_CUDA_RUNTIME_H
    CHECK(streams_counts().bytes[ENGINE_DOWN] == 0 && streams_counts().host_accesses == 0,
          "It moves data to memory that the host can read. Do all of the work on the GPU.");
#endif
    batch.lengths.expect_unchanged();
    batch.tables.expect_unchanged();
    batch.queries.expect_unchanged();
    batch.keys.expect_unchanged();
    batch.values.expect_unchanged();
    expect_result(batch, problem.advice);
}

/* Each problem adds one difficulty to those before it, so that its advice fits. */
static inline void expect_basics(const struct rung &rung)
{
    expect_attends(rung, {1,
                          1,
                          {BLOCK_TOKENS},
                          IN_ORDER,
                          "This is one full block. Check the formula in attention.h, with its "
                          "scale and its division."});
    expect_attends(rung, {2,
                          2,
                          {48, 16},
                          IN_ORDER,
                          "One block alone is right. Check the shapes in attention.h, and that old "
                          "sums are\nrescaled when the maximum rises."});
    expect_attends(rung, {1,
                          1,
                          {BLOCK_TOKENS * seeded(6, 9), 32},
                          SHUFFLED,
                          "It is right when a sequence's blocks follow one another, but here they "
                          "are shuffled.\nLook up each block in the table."});
}

static inline void expect_any_length(const struct rung &rung)
{
    const char *advice = "Full blocks are right. The rows past a sequence's end hold NaN here, and "
                         "even 0 * NaN is NaN.\nKeep them out of the scores and out of the sums.";
    expect_attends(rung, {1, 1, {17, 1, 2, 15, 31, 33, 129, seeded(34, 127)}, SHUFFLED, advice});
    expect_attends(rung, {1, 1, {16, 17, seeded(18, 60)}, SHARED, advice});
}

static inline void expect_any_heads(const struct rung &rung)
{
    const char *advice = "Query head h uses KV head h / (heads / kv_heads).";
    expect_attends(rung, {6, 3, {seeded(17, 30), 3}, SHUFFLED, advice});
    expect_attends(rung, {8, 2, {19}, SHUFFLED, advice});
    expect_attends(rung, {16, 2, {5}, SHUFFLED, advice});
}

static inline void expect_any_scores(const struct rung &rung, int length)
{
    expect_attends(rung, {1,
                          1,
                          {length, length + 16},
                          LARGE_SCORES,
                          "Scores reach 180 here, and expf overflows above 88. Subtract the "
                          "greatest score so far."});
    expect_attends(rung, {1,
                          1,
                          {length},
                          LOW_SCORES,
                          "All scores are near -180 here, where expf gives 0. What does your "
                          "maximum start at?"});
}

/* Too long for one chunk, if chunks are to meet MAX_BUSIEST_PERCENT. */
static const int SEVERAL_CHUNKS = 641;

/* The length at which the scratch first grows, which is usually where a second chunk starts. */
static inline int second_chunk(const struct rung &rung)
{
    const size_t least = scratch_for(rung, {1, 1, {1}});
    int length = 2;
    while (length < SEVERAL_CHUNKS && scratch_for(rung, {1, 1, {length}}) <= least)
        length++;
    return length;
}

/* On either side of the end of a chunk, and then with several heads. */
static inline void expect_chunks(const struct rung &rung)
{
    const int edge = second_chunk(rung);
    expect_attends(rung, {1,
                          1,
                          {seeded(1025, 1100), 1, 256, 513, 65, edge - 1, edge},
                          SHUFFLED,
                          "Batches of short sequences are right. Merge only the chunks that this "
                          "sequence has.\nEach chunk has its own maximum, so rescale each before "
                          "you add them."});
    expect_attends(rung, {2,
                          1,
                          {20, SEVERAL_CHUNKS},
                          SHUFFLED,
                          "One head is right. Each chunk of each query head needs its own place in "
                          "d.scratch."});
}

#endif
