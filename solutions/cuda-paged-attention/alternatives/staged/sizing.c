/* Counts in units, and finds the waste from a remainder. */
#include "sizing.h"

int64_t cache_bytes(struct model model, int tokens)
{
    int64_t numbers = tokens;
    numbers *= (int64_t)model.layers * model.kv_heads * model.head_size;
    return (numbers + numbers) * model.number_bytes;
}

int64_t wasted_slots(struct requests requests)
{
    int64_t wasted = 0;
    for (int i = 0; i < requests.count; i++)
        wasted += requests.unit - 1 - (requests.lengths[i] - 1) % requests.unit;
    return wasted;
}

int requests_that_fit(struct requests requests, int64_t slots)
{
    int64_t units = slots / requests.unit;
    int count = 0;
    while (count < requests.count && units > (requests.lengths[count] - 1) / requests.unit)
        units -= (requests.lengths[count++] - 1) / requests.unit + 1;
    return count;
}
