/* Vector clocks. A thread's clock holds, for each thread, the latest moment of that thread's that
 * is ordered before the present. */
#ifndef LABKIT_CLOCK_H
#define LABKIT_CLOCK_H

#include "record.h"

/* Times past length are 0, so setting length to 0 clears a clock. */
struct clock {
    uint32_t length;
    uint32_t times[MAX_THREADS];
};

static inline uint32_t clock_time(const struct clock *clock, uint32_t thread)
{
    return thread < clock->length ? clock->times[thread] : 0;
}

static inline void clock_join(struct clock *into, const struct clock *from)
{
    for (uint32_t i = 0; i < from->length; i++)
        if (i >= into->length || from->times[i] > into->times[i])
            into->times[i] = from->times[i];
    if (from->length > into->length)
        into->length = from->length;
}

static inline void clock_tick(struct clock *clock, uint32_t thread)
{
    while (clock->length <= thread)
        clock->times[clock->length++] = 0;
    clock->times[thread]++;
}

#endif
