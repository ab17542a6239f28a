/* One cause is explained once. This decides which failures share one. */
#ifndef LABKIT_CAUSES_H
#define LABKIT_CAUSES_H

#include "catalog.h"
#include "outcome.h"

/* The first outcome with the same cause as outcome number index, which may be that one itself. */
size_t causes_first_alike(const struct catalog *catalog, const struct outcome *const *outcomes,
                          size_t index);

#endif
