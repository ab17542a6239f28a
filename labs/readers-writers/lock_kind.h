/* The three locks behind one set of calls, so that the tests and the benchmark can treat them
 * alike. Your own files do not need this. */
#ifndef LOCK_KIND_H
#define LOCK_KIND_H

enum role {
    READER,
    WRITER
};

struct lock_kind {
    const char *name;
    void *(*create)(void);
    void (*destroy)(void *lock);
    void (*enter)(void *lock, enum role role);
    void (*leave)(void *lock, enum role role);
};

/* LOCK_KIND(fair); defines `fair`, a struct lock_kind for the functions of fair_lock.h. */
#define LOCK_KIND(kind)                                                                            \
    static void *create_##kind(void)                                                               \
    {                                                                                              \
        return kind##_create();                                                                    \
    }                                                                                              \
    static void destroy_##kind(void *lock)                                                         \
    {                                                                                              \
        kind##_destroy(lock);                                                                      \
    }                                                                                              \
    static void enter_##kind(void *lock, enum role role)                                           \
    {                                                                                              \
        (role == WRITER ? kind##_write_lock : kind##_read_lock)(lock);                             \
    }                                                                                              \
    static void leave_##kind(void *lock, enum role role)                                           \
    {                                                                                              \
        (role == WRITER ? kind##_write_unlock : kind##_read_unlock)(lock);                         \
    }                                                                                              \
    static const struct lock_kind kind = {#kind, create_##kind, destroy_##kind, enter_##kind,      \
                                          leave_##kind}

#endif
