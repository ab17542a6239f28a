/* Holds a figure from a model against the right one, allowing for rounding. */
#ifndef FIGURES_H
#define FIGURES_H

#include "check.h"

#include <math.h>

static inline const char *likely_cause(double got, double expected)
{
    if (isnan(got))
        return "\nIs the TODO still there, or was 0 divided by 0?";
    if (isinf(got))
        return "\nWas something divided by 0?";
    if (got == floor(expected))
        return "\nWas one integer divided by another? That drops the fraction.";
    return "";
}

static inline void expect(const char *function, double got, double expected)
{
    CHECK(fabs(got - expected) <= 1e-6 * expected + 1e-15, "%s should give %.7g, but gave %.7g.%s",
          function, expected, got, likely_cause(got, expected));
}

#endif
