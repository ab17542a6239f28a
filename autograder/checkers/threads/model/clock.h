/* Vector clocks. A thread's clock holds, for each thread, the latest moment of that thread's that
 * is ordered before the present. */
#ifndef LABKIT_CLOCK_H
#define LABKIT_CLOCK_H

#include "scratch.h"

#include <stdint.h>

/* Starts as {0}, and grows with the threads that it hears of. Times past length are 0.
 * Assigning one does not copy its times: clear the other and join. */
struct clock {
    uint32_t length;
    uint32_t room;
    uint32_t *times;
    uint32_t fence; /* The number of the latest seq_cst fence that is ordered before the present. */
};

static inline struct clock clock_cleared(struct clock clock)
{
    return (struct clock){.room = clock.room, .times = clock.times};
}

static inline uint32_t clock_time(const struct clock *clock, uint32_t thread)
{
    return thread < clock->length ? clock->times[thread] : 0;
}

static inline void clock_extend(struct clock *clock, uint32_t length)
{
    if (length > clock->room) {
        const uint32_t *old = clock->times;
        clock->room = 2 * length + 4;
        clock->times = SCRATCH_ARRAY(uint32_t, clock->room);
        for (uint32_t i = 0; i < clock->length; i++)
            clock->times[i] = old[i];
    }
    for (uint32_t i = clock->length; i < length; i++)
        clock->times[i] = 0;
    clock->length = length;
}

static inline void clock_join(struct clock *into, const struct clock *from)
{
    const uint32_t length = from->length;
    if (length > into->length)
        clock_extend(into, length);
    into->fence = from->fence > into->fence ? from->fence : into->fence;
    uint32_t *times = into->times;
    for (uint32_t i = 0; i < length; i++)
        times[i] = from->times[i] > times[i] ? from->times[i] : times[i];
}

static inline void clock_tick(struct clock *clock, uint32_t thread)
{
    if (thread >= clock->length)
        clock_extend(clock, thread + 1);
    clock->times[thread]++;
}

#endif
