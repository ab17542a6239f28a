/* Task 3: the sum of a whole array. */
#include "costs.h"

TASK(3);
CHECKER(cuda);

static void expect_largest(void)
{
    trying_largest("sum");
    float *in = sparse<float>("in", LARGEST);
    float *total = sparse<float>("total", 1);
    const float last = 1e12F; /* It dwarfs whatever the blocks that do not run have left behind. */
    CHECK_CUDA(cudaMemcpy(in + LARGEST - 1, &last, sizeof last, cudaMemcpyHostToDevice));
    sum(in, total, LARGEST);
    sampling_expect_read(in);
    float got = 0;
    CHECK_CUDA(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(!sampling_carried_last(in) || got > last / 2,
          "The last element is %g and the rest are 0, but *total is %g.\n"
          "Does a later pass add up all of the blocks' sums, however many there are?",
          last, got);
}

TEST(sum_any_length, 12, "sum adds any number of floats, with few atomics")
{
    for (const size_t n : awkward_sizes().each) {
        expect_sums(n);
        expect_parallel();
        if (n >= 10000)
            expect_few_atomics(n, FLOATS_FOR_AN_ATOMIC);
    }
    for (const size_t n : {(size_t)10000, MANY_BLOCKS}) {
        expect_sums(n);
        expect_few_atomics(n, FLOATS_FOR_AN_ATOMIC);
    }
    expect_largest();
}

TEST(sum_lean, 8, "sum shares a large array among many blocks, and loads whole sectors")
{
    expect_sums(LARGE);
    expect_few_atomics(LARGE, FLOATS_FOR_AN_ATOMIC);
    expect_lean(LARGE);
}
