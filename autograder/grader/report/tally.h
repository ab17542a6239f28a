/* What the class's records of one lab add up to. It keeps none of them. */
#ifndef LABKIT_TALLY_H
#define LABKIT_TALLY_H

#include "work.h"

struct tally {
    /* For the shipped and the hidden suite, by name: description, points, passed and ran. */
    json_t *tests[SUITE_HIDDEN + 1];
    /* By kind of failure: test, hidden, example, and students, which are places in `entries`. */
    json_t *failures;
    size_t weakly_isolated;
    size_t not_isolated;
};

struct tally tally_start(void);
void tally_add(struct tally *tally, const struct work *work);
void tally_free(struct tally *tally);

/* A new array of the kinds of failure that most students have, commonest first. */
json_t *tally_commonest(const struct tally *tally, size_t most);

#endif
