/* C11's memory model. Each atomic variable has its recent stores, in their modification order. A
 * thread may read, or write just after, any of them from the last that it is bound to have seen.
 *
 * The single order of the seq_cst operations is the one in which they run. Every rule here errs
 * towards a later store, so no run is one that C11 or C++20 forbids. */
#ifndef LABKIT_STORES_H
#define LABKIT_STORES_H

#include "checkers/core/libc/atomics.h"
#include "model.h"

enum {
    MAX_VISIBLE_STORES = 8
};

/* A variable is its last store, which starts as {0}. Memory always holds that one's value. */
struct store {
    atomic_value_t value;
    struct clock published; /* What an acquire gets from reading it. */
    struct clock heads;     /* How many of the releases behind that were each thread's. */
    struct clock observers; /* When each thread first wrote or read it. */
    uint64_t previous;      /* The serial number of the store before it, or 0. */
    uint64_t step;
    uint64_t event; /* Its row in the table, counted from 1; or 0. */
    struct site site;
    uint32_t next_fence; /* The first fence after any seq_cst access to it; 0 if there was none. */
    uint16_t thread;
    uint8_t size;
    bool is_update; /* A read-modify-write: no store comes between it and the previous one. */
};

void stores_prepare(void);

/* Forgets the variable's past, if something other than an atomic of this size has changed it. */
void stores_refresh(struct store *last, const void *address, size_t size);

/* Those that the running thread may read, from the last backwards. Returns how many they are. */
size_t stores_list_visible(struct store *last, bool is_seq_cst,
                           struct store *visible[MAX_VISIBLE_STORES]);

/* The running thread reads the store, or has written it. */
void stores_observe(struct store *store, bool is_seq_cst);

/* A new store by the running thread, just after visible[index]. It has that one's two clocks. */
struct store *stores_insert(struct store *const *visible, size_t index);

/* The running thread's seq_cst fence. Its clock must tick afterwards. */
void stores_fence(void);

#endif
