/* A test-and-set spinlock. It and the other three locks make these promises:
 *   - Any number of threads may ask for the lock at once, and at most one holds it.
 *   - What one holder did before unlocking happens before what the next one does after locking.
 *   - If the lock is free and threads are waiting for it, one of them gets it.
 * They are built from atomics. None may use the library's mutexes, spinlocks, rwlocks or condition
 * variables, and only the lock of hybrid.h may use a semaphore. */
#ifndef TAS_H
#define TAS_H

struct tas;

/* A lock that nobody holds, or NULL if there is no memory. A program may have many locks. */
struct tas *tas_create(void);

/* Frees the lock. No thread is using it. */
void tas_destroy(struct tas *lock);

/* Spins until the caller holds the lock. The caller does not hold it already, but may hold
 * other locks. */
void tas_lock(struct tas *lock);

/* Gives up the lock, which the caller holds. */
void tas_unlock(struct tas *lock);

#endif
