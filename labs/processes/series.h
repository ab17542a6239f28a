/* A sum to be computed, and how workers share it out.
 *
 * sum_by_pipes, sum_by_sharing and sum_by_threads all keep these rules:
 *   - The caller starts exactly `workers` workers (1 to MOST_WORKERS), even if some have no terms.
 *     It starts them all before it reaps, joins or reads from any, and computes no term itself.
 *   - Worker id computes each term of block_of(count, workers, id) once. It holds no lock while it
 *     does, so all can compute at the same time.
 *   - A process or thread that must wait sleeps. It does not poll (check again and again).
 *   - On return, with or without a sum, every worker has been reaped or joined, every descriptor
 *     that the call opened is closed, and every mapping that it made is unmapped.
 *   - If a system call fails, or pthread_create does, the program ends. A child whose own call
 *     fails need only end itself, with a status other than 0. */
#ifndef SERIES_H
#define SERIES_H

#include "children.h"

/* The sum of term(index, context) for index from 0 to count - 1. Terms may be large or negative,
 * but no sum of them overflows a long. */
struct series {
    long count; /* From 0 to 10^15. */
    long (*term)(long index, void *context);
    void *context;
};

/* The indices from first up to, but not including, end. */
struct block {
    long first;
    long end;
};

/* Does *total += part. That is a load and then a store, so two calls on one total must never
 * overlap. The tests supply one that lets them see whether two can. */
typedef void adder(long *total, long part);

/* Worker id's share of count indices: [id * count / workers, (id + 1) * count / workers), with each
 * quotient rounded down. */
struct block block_of(long count, int workers, int id);

/* The sum of the terms in block, each computed once. An empty block sums to 0. */
long block_sum(const struct series *series, struct block block);

#endif
