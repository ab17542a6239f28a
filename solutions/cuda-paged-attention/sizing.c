/* How large a KV cache is, and how much of it goes to waste. */
#include "sizing.h"

int64_t cache_bytes(struct model model, int tokens)
{
    const int64_t token_bytes =
        2 * (int64_t)model.layers * model.kv_heads * model.head_size * model.number_bytes;
    return token_bytes * tokens;
}

static int slots_given(int length, int unit)
{
    return (length + unit - 1) / unit * unit;
}

int64_t wasted_slots(struct requests requests)
{
    int64_t wasted = 0;
    for (int i = 0; i < requests.count; i++)
        wasted += slots_given(requests.lengths[i], requests.unit) - requests.lengths[i];
    return wasted;
}

int requests_that_fit(struct requests requests, int64_t slots)
{
    for (int i = 0; i < requests.count; i++) {
        slots -= slots_given(requests.lengths[i], requests.unit);
        if (slots < 0)
            return i;
    }
    return requests.count;
}
