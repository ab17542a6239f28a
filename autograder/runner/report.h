/* What `make test` prints. */
#ifndef LABKIT_REPORT_H
#define LABKIT_REPORT_H

#include "catalog.h"
#include "outcome.h"

struct score {
    long earned;
    long possible;
    long not_run;
};

/* outcomes holds one for each test of the catalog. */
struct score score_of(const struct catalog *catalog, const struct outcome *const *outcomes);

/* Prints test number index. The outcomes up to it are known. */
void report_test(const struct setup *setup, const struct catalog *catalog,
                 const struct outcome *const *outcomes, size_t index);

/* Prints what to do next, and the score. */
void report_end(const struct setup *setup, const struct catalog *catalog,
                const struct outcome *const *outcomes);

#endif
