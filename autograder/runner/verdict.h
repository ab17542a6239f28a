/* Turns what was seen of a test into its outcome, and the words that explain it. */
#ifndef LABKIT_VERDICT_H
#define LABKIT_VERDICT_H

#include "outcome.h"
#include "watch.h"

struct outcome verdict_reach(const struct setup *setup, const struct test *test,
                             const struct observation *seen);

#endif
