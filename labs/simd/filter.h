/* Task 4. Two filters that do not branch on their data. The rules in lanes.h apply. A value passes
 * if `value > limit` in C. Values and the limit may be infinite or NaN; a NaN never passes. */
#ifndef FILTER_H
#define FILTER_H

#include "lanes.h"

/* For both: mispredicted branches for each element, when a random half of the values pass. */
#define MOST_MISPREDICTIONS 0.05

/* Sets out[i] to values[i] if that passes, and to 0 if not, in vectors. */
void zero_unless_above(float *out, const float *values, size_t count, float limit);

/* Copies the values that pass to the front of kept, in order, and returns how many they are. kept
 * has room for count floats, and the rest of that room may be left holding anything. Vectors are
 * welcome, but not required. */
size_t keep_above(float *kept, const float *values, size_t count, float limit);

#endif
