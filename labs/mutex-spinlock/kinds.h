/* One interface for every kind of lock, so that the tests and the benchmark treat them alike. */
#ifndef KINDS_H
#define KINDS_H

struct kind {
    const char *name;
    void *(*create)(void);
    void (*destroy)(void *lock);
    void (*lock)(void *lock);
    void (*unlock)(void *lock);
};

/* DEFINE_KIND(tas); defines tas_kind, which calls tas_create, tas_destroy, tas_lock and tas_unlock.
 */
#define DEFINE_KIND(name)                                                                          \
    static void *create_##name(void)                                                               \
    {                                                                                              \
        return name##_create();                                                                    \
    }                                                                                              \
    static void destroy_##name(void *lock)                                                         \
    {                                                                                              \
        name##_destroy(lock);                                                                      \
    }                                                                                              \
    static void lock_##name(void *lock)                                                            \
    {                                                                                              \
        name##_lock(lock);                                                                         \
    }                                                                                              \
    static void unlock_##name(void *lock)                                                          \
    {                                                                                              \
        name##_unlock(lock);                                                                       \
    }                                                                                              \
    static const struct kind name##_kind = {#name, create_##name, destroy_##name, lock_##name,     \
                                            unlock_##name}

#endif
