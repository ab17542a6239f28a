/* Comparing real numbers. */
#ifndef NEAR_H
#define NEAR_H

#include "check.h"

#include <math.h>
#include <stdbool.h>

/* Whether they agree to five digits or so. NAN and INFINITY agree only with themselves. */
static inline bool near(double got, double expected)
{
    if (!isfinite(expected))
        return isnan(expected) ? isnan(got) : got == expected;
    return fabs(got - expected) <= 1e-5 * fabs(expected) + 1e-9;
}

/* remark is a line of advice. */
#define CHECK_NEAR(what, got, expected, remark)                                                    \
    CHECK(near(got, expected), "Expected %s to be %.7g, got %.7g.\n%s", what, (double)(expected),  \
          got, remark)

#endif
