/* Comparing real numbers. */
#ifndef NEAR_H
#define NEAR_H

#include "check.h"

#include <math.h>
#include <stdbool.h>

/* Whether they agree to five digits or so. NAN agrees only with NAN. */
static inline bool near(double got, double expected)
{
    return isnan(expected) ? isnan(got) : fabs(got - expected) <= 1e-5 * fabs(expected) + 1e-7;
}

/* remark is a line of advice. */
#define CHECK_NEAR(what, got, expected, remark)                                                    \
    CHECK(near(got, expected), "Expected %s of %.7g, got %.7g.\n%s", what, (double)(expected),     \
          got, remark)

#endif
