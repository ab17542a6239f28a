/* What `make test` prints. */
#ifndef LABKIT_REPORT_H
#define LABKIT_REPORT_H

#include "outcome.h"

struct score {
    long earned;
    long possible;
    long not_run;
};

/* outcomes holds one for each test of the catalog. */
struct score score_of(const struct catalog *catalog, const struct outcome *const *outcomes);

/* The first outcome with the same cause as outcome number index, which may be that one itself. */
size_t first_with_same_cause(const struct catalog *catalog, const struct outcome *const *outcomes,
                             size_t index);

/* Prints the one line of an untouched stretch task, if test number index is its first. */
void report_not_started(const struct options *options, const struct catalog *catalog, size_t index,
                        const char *indent);

/* Prints test number index. The outcomes up to it are known. */
void report_test(const struct options *options, const struct catalog *catalog,
                 const struct outcome *const *outcomes, size_t index);

/* Prints what to do next, and the score. */
void report_end(const struct options *options, const struct catalog *catalog,
                const struct outcome *const *outcomes);

/* For a week's folder, in place of all that: the points of each task, the next step, the score. */
void report_summary(const struct options *options, const struct catalog *catalog,
                    const struct outcome *const *outcomes);

#endif
