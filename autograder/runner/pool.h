/* Runs tests side by side, each under a process of its own, and hands over their outcomes in the
 * catalog's order. */
#ifndef LABKIT_POOL_H
#define LABKIT_POOL_H

#include "outcome.h"

struct pool;

struct pool *pool_start(const struct options *options, const struct catalog *catalog);

/* Waits for the outcome of test number index. It stays valid until the runner ends. */
const struct outcome *pool_outcome(struct pool *pool, size_t index);

/* Ends whatever is still running. */
void pool_stop(struct pool *pool);

#endif
