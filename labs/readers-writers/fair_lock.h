/* A readers-writers lock that favours neither side. It keeps the common rules in simple_lock.h,
 * and two more:
 *
 *   - Readers cannot starve writers. While a writer waits for readers to leave, a reader that comes
 *     waits too. Once those inside have left, a writer goes in next.
 *   - Writers cannot starve readers. When a writer leaves, the next writer has no priority over
 *     readers that were waiting before it came. Either such a reader goes first, or they compete
 *     on equal terms, as the waiters on one semaphore do. */
#ifndef FAIR_LOCK_H
#define FAIR_LOCK_H

struct fair_lock;

/* A lock with nobody inside, or NULL if there is no memory. */
struct fair_lock *fair_create(void);

/* Frees the lock. No thread is using it. */
void fair_destroy(struct fair_lock *lock);

/* A reader is inside between these two calls. Other readers may be too, but no writer. */
void fair_read_lock(struct fair_lock *lock);
void fair_read_unlock(struct fair_lock *lock);

/* A writer is inside between these two calls, and nobody else is. */
void fair_write_lock(struct fair_lock *lock);
void fair_write_unlock(struct fair_lock *lock);

#endif
