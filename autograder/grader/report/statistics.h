/* What the class's records of one lab add up to. It keeps none of them. */
#ifndef LABKIT_STATISTICS_H
#define LABKIT_STATISTICS_H

#include "work.h"

struct statistics {
    /* For the shipped and the hidden suite, by name: description, points, passed and ran. */
    json_t *tests[SUITE_HIDDEN + 1];
    /* By kind of failure: test, hidden, example, and students, which are places in `entries`. */
    json_t *failures;
    size_t weakly_isolated;
    size_t not_isolated;
};

struct statistics statistics_start(void);
void statistics_add(struct statistics *statistics, const struct work *work);
void statistics_free(struct statistics *statistics);

/* A new array of the kinds of failure that most students have, commonest first. */
json_t *statistics_commonest(const struct statistics *statistics, size_t max);

#endif
