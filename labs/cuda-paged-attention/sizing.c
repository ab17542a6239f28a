/* How large a KV cache is, and how much of it goes to waste. */
#include "sizing.h"

int64_t cache_bytes(struct model model, int tokens)
{
    /* TODO(task 1): the bytes of one token, times the tokens. */
    (void)model, (void)tokens;
    return 0;
}

int64_t wasted_slots(struct requests requests)
{
    /* TODO(task 1): round each length up to whole units, and add up what that costs. */
    (void)requests;
    return 0;
}

int requests_that_fit(struct requests requests, int64_t slots)
{
    /* TODO(task 1): give each request its units, until one cannot have them. */
    (void)requests, (void)slots;
    return 0;
}
