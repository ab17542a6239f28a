/* A lock that spins briefly, then sleeps on a semaphore. It keeps the promises in tas.h. */
#ifndef HYBRID_H
#define HYBRID_H

enum {
    HYBRID_FEWEST_TRIES = 10,
    HYBRID_MOST_TRIES = 1000
};

struct hybrid;

/* A lock that nobody holds, or NULL if there is no memory. A program may have many locks. */
struct hybrid *hybrid_create(void);

/* Frees the lock. No thread is using it. */
void hybrid_destroy(struct hybrid *lock);

/* Returns when the caller holds the lock. While another thread holds it, the caller makes from
 * HYBRID_FEWEST_TRIES to HYBRID_MOST_TRIES tries, however often the lock was used before. Then it
 * sleeps until it is woken, and neither spins nor polls. If it wakes to find the lock taken, it may
 * start again. No signal handler interrupts it.
 *
 * A try is one to three atomic operations or calls of sem_trywait. All the tries before a sleep
 * call cpu_relax at most 10,000 times together. */
void hybrid_lock(struct hybrid *lock);

/* Releases the lock, which the caller holds, and makes sure that no waiter sleeps forever. */
void hybrid_unlock(struct hybrid *lock);

#endif
