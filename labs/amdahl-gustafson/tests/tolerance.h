/* CHECK_NEAR for this lab. A share of 0 is a difference of two numbers near 1, so it needs a larger
 * absolute tolerance than the default. */
#ifndef TOLERANCE_H
#define TOLERANCE_H

#define ABSOLUTE_TOLERANCE 1e-7
#include "labkit_helpers.h"

#endif
