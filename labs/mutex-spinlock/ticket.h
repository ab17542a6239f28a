/* A ticket spinlock. It keeps the promises in tas.h, and serves first those who came first.
 * It may be used any number of times, so its counters will wrap around. */
#ifndef TICKET_H
#define TICKET_H

struct ticket;

/* A lock that nobody holds, or NULL if there is no memory. A program may have many locks. */
struct ticket *ticket_create(void);

/* Frees the lock. No thread is using it. */
void ticket_destroy(struct ticket *lock);

/* Spins until the caller holds the lock. Once a thread is spinning here, no thread that calls later
 * gets the lock before it, not even the one that has just unlocked. */
void ticket_lock(struct ticket *lock);

/* Gives up the lock, which the caller holds. */
void ticket_unlock(struct ticket *lock);

#endif
