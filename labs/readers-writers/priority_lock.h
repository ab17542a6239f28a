/* A readers-writers lock that favours writers. It keeps the common rules in simple_lock.h, and two
 * more:
 *
 *   - While a writer waits for somebody to leave, a reader that comes waits too.
 *   - Once those inside have left, a writer that was waiting for them goes in before any reader,
 *     however long that reader has waited. */
#ifndef PRIORITY_LOCK_H
#define PRIORITY_LOCK_H

struct priority_lock;

/* A lock with nobody inside, or NULL if there is no memory. */
struct priority_lock *priority_create(void);

/* Frees the lock. No thread is using it. */
void priority_destroy(struct priority_lock *lock);

/* A reader is inside between these two calls. Other readers may be too, but no writer. */
void priority_read_lock(struct priority_lock *lock);
void priority_read_unlock(struct priority_lock *lock);

/* A writer is inside between these two calls, and nobody else is. */
void priority_write_lock(struct priority_lock *lock);
void priority_write_unlock(struct priority_lock *lock);

#endif
