/* How large a KV cache is, and how much of it goes to waste. */
#ifndef SIZING_H
#define SIZING_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For each token, each KV head of each layer keeps a key and a value. Each of the two has head_size
 * numbers. The first three members are from 1 to 256, and number_bytes is from 1 to 4. */
struct model {
    int layers;
    int kv_heads;
    int head_size;
    int number_bytes;
};

/* The bytes of cache for 0 to 2^30 tokens. */
int64_t cache_bytes(struct model model, int tokens);

/* Request i holds lengths[i] tokens, and a token takes one slot. Slots are handed out `unit` at a
 * time, and a request gets the fewest units that hold it. With paging, a unit is a block. With
 * reserving, it is the longest length allowed.
 *
 * count is from 0 to 100,000. Lengths and unit are from 1 to 2^20. */
struct requests {
    const int *lengths;
    int count;
    int unit;
};

/* The slots that all the requests are given, but do not use. */
int64_t wasted_slots(struct requests requests);

/* How many requests are admitted to a cache of 0 to 2^40 slots. They come in order, and the first
 * that does not fit holds up all those behind it. */
int requests_that_fit(struct requests requests, int64_t slots);

#ifdef __cplusplus
}
#endif

#endif
