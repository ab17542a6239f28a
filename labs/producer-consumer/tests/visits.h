/* Single calls of the tally's functions, for actors to make. */
#ifndef VISITS_H
#define VISITS_H

#include "check.h"
#include "tally.h"

struct visit {
    struct tally *tally;
    long value;
    struct totals seen;
};

static inline void add(void *argument)
{
    const struct visit *visit = argument;
    tally_add(visit->tally, visit->value);
}

static inline void read_totals(void *argument)
{
    struct visit *visit = argument;
    visit->seen = tally_read(visit->tally);
}

static inline void expect_totals(struct totals got, long count, long sum, long largest)
{
    CHECK(got.count == count && got.sum == sum && got.largest == largest,
          "expected count %ld, sum %ld, largest %ld\n     got count %ld, sum %ld, largest %ld",
          count, sum, largest, got.count, got.sum, got.largest);
}

static inline struct tally *new_tally(void)
{
    struct tally *tally = tally_create();
    CHECK(tally, "tally_create returned NULL");
    return tally;
}

#endif
