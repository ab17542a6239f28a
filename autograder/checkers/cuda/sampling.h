/* Tests at sizes that the cuda checker could never run in full. They find a count or a size that is
 * too narrow, an index that overflows, a grid that is too large or too small, and a fixed array of
 * partial results:
 *
 *     const size_t n = ((size_t)1 << 33) + 5;
 *     const float *in = (float *)sampling_array("in", n * sizeof(float), SAMPLING_DEVICE);
 *     float *out = (float *)sampling_array("out", n * sizeof(float), SAMPLING_DEVICE);
 *     scale(in, out, n);
 *     sampling_expect_read(in);
 *     sampling_expect_written(out);
 *
 * From the first such array to the end of the test, so after all of its other cases:
 *   - A launch has its shape checked, but runs only its first block, its last and a few between. A
 *     block that runs for long, as in a grid-stride loop, is cut short.
 *   - Every new allocation is sparse: it may be of many GiB, and reads as zeros.
 *   - A copy or a memset of over 4 KiB has its bounds checked and is counted, but moves nothing.
 *   - Results, and the counts of kernels.h, are only those of the blocks that ran. Races are
 *     looked for only in shared memory.
 *   - If the host itself walks through a sparse array, or queues some 100,000 copies and launches,
 *     the test ends there as passed.
 * A call takes some 10 to 100 ms. */
#ifndef LABKIT_SAMPLING_H
#define LABKIT_SAMPLING_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum sampling_memory {
    SAMPLING_DEVICE,  /* As from cudaMalloc. */
    SAMPLING_PINNED,  /* As from cudaMallocHost. */
    SAMPLING_PAGEABLE /* As from malloc. */
};

/* A sparse array, which is never freed. name is a string literal, for messages. Give each call
 * under test new arrays. */
void *sampling_array(const char *name, size_t bytes, enum sampling_memory memory);

/* Each new array allows the launches that follow 4 million steps. Fewer will do where every block
 * is sure to be cut short. */
void sampling_allow_steps(long steps);

/* These fail the test if a launch has failed, or if kernels and copies cannot have covered the
 * array: that is, if they would fall short even were every block as busy as the busiest that ran,
 * or if blocks from all over the grid stay in its first half. So with 2^33 elements or more, they
 * find an index that wraps at 2^32. A block that was cut short gets the benefit of the doubt. */
void sampling_expect_read(const void *array);
void sampling_expect_written(const void *array);

/* Whether the array's last element must have reached the result of a reduction: one launch was
 * sampled, it read that element once and used no atomic, and all the others ran in full. A test
 * that has set the element can then tell that a later pass stops short. */
bool sampling_carried_last(const void *array);

#ifdef __cplusplus
}
#endif

#endif
