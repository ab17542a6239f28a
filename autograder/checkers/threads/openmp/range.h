/* The iterations of a loop, numbered from 0, whatever the type, start and step of its variable. */
#ifndef LABKIT_RANGE_H
#define LABKIT_RANGE_H

#include <stdbool.h>
#include <stdint.h>

/* Signed values are kept in two's complement. */
struct range {
    uint64_t start;
    uint64_t end;
    uint64_t step;
    uint64_t count;
};

static inline struct range range_make(bool up, bool empty, uint64_t start, uint64_t end,
                                      uint64_t step)
{
    const uint64_t length = up ? end - start : start - end;
    return (struct range){start, end, step, empty ? 0 : (length - 1) / (up ? step : -step) + 1};
}

static inline struct range range_signed(long start, long end, long step)
{
    return range_make(step > 0, step > 0 ? start >= end : start <= end, start, end, step);
}

static inline struct range range_unsigned(bool up, uint64_t start, uint64_t end, uint64_t step)
{
    return range_make(up, up ? start >= end : start <= end, start, end, step);
}

/* The loop variable's value in that iteration, or the loop's bound after the last. */
static inline uint64_t range_value(const struct range *range, uint64_t iteration)
{
    return iteration == range->count ? range->end : range->start + iteration * range->step;
}

/* The first iteration of part `part` when there are `parts`, the longer ones first. */
static inline uint64_t range_split(const struct range *range, uint64_t part, uint64_t parts)
{
    const uint64_t longer = range->count % parts;
    return part * (range->count / parts) + (part < longer ? part : longer);
}

#endif
