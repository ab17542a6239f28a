/* A test-and-test-and-set spinlock. It keeps the promises in tas.h, and its waiters only read. */
#ifndef TTAS_H
#define TTAS_H

struct ttas;

/* A lock that nobody holds, or NULL if there is no memory. A program may have many locks. */
struct ttas *ttas_create(void);

/* Frees the lock. No thread is using it. */
void ttas_destroy(struct ttas *lock);

/* Spins until the caller holds the lock. It may try one write on arriving; after that it writes
 * only when it has just seen the lock free. An exchange or a compare-and-exchange counts as a write
 * even if it fails or changes nothing. */
void ttas_lock(struct ttas *lock);

/* Gives up the lock, which the caller holds. */
void ttas_unlock(struct ttas *lock);

#endif
