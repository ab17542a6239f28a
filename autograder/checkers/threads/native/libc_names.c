/* A library to preload where the C library has no debugging files. Helgrind knows these functions
 * only by names such as "sem_post@VERSION", which are in those files alone. So each is given such a
 * name here, and passes its arguments on to the real one. */
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <stdint.h>

/* None has more than four arguments, and each argument is a pointer or an integer. */
typedef int function(uintptr_t, uintptr_t, uintptr_t, uintptr_t);

#define RENAME(name)                                                                               \
    static function *real_##name;                                                                  \
    __attribute__((constructor)) static void find_##name(void)                                     \
    {                                                                                              \
        real_##name = (function *)dlsym(dlopen(LIBPTHREAD_SO, RTLD_LAZY), #name);                  \
    }                                                                                              \
    function name;                                                                                 \
    int name(uintptr_t first, uintptr_t second, uintptr_t third, uintptr_t fourth)                 \
    {                                                                                              \
        return real_##name(first, second, third, fourth);                                          \
    }                                                                                              \
    __asm__(".set \"" #name "@labkit\", " #name)

RENAME(pthread_create);
RENAME(pthread_cond_init);
RENAME(pthread_cond_destroy);
RENAME(pthread_cond_wait);
RENAME(pthread_cond_timedwait);
RENAME(pthread_cond_signal);
RENAME(pthread_cond_broadcast);
RENAME(sem_init);
RENAME(sem_destroy);
RENAME(sem_wait);
RENAME(sem_post);
