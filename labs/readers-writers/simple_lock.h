/* A readers-writers lock that favours readers. These rules hold for all three locks of the lab:
 *
 *   - Any number of readers may be inside together, or one writer alone.
 *   - If nobody is inside, a waiting thread goes in. If no writer is inside or waiting, every
 *     waiting reader goes in.
 *   - A thread that has to wait sleeps: it neither spins nor polls. An unlock never waits for
 *     another thread to leave. No signal handler interrupts a call.
 *   - A thread unlocks only what it locked, and does not lock again while it is inside. Readers
 *     may leave in any order.
 *   - A program may have many locks, and use each any number of times. None is built on
 *     pthread_rwlock.
 *
 * This one is for the simple lock alone:
 *
 *   - While readers are inside, another reader goes straight in, even if a writer is waiting. */
#ifndef SIMPLE_LOCK_H
#define SIMPLE_LOCK_H

struct simple_lock;

/* A lock with nobody inside, or NULL if there is no memory. */
struct simple_lock *simple_create(void);

/* Frees the lock. No thread is using it. */
void simple_destroy(struct simple_lock *lock);

/* A reader is inside between these two calls. Other readers may be too, but no writer. */
void simple_read_lock(struct simple_lock *lock);
void simple_read_unlock(struct simple_lock *lock);

/* A writer is inside between these two calls, and nobody else is. */
void simple_write_lock(struct simple_lock *lock);
void simple_write_unlock(struct simple_lock *lock);

#endif
