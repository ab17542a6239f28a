/* Takes the place of pthread_create for the whole process, OpenMP's library included, so that every
 * thread's stack has shadow memory before checked code runs on it. */
#include "checkers/core/shadow.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

struct thread_start {
    void *(*function)(void *);
    void *argument;
};

static void *start_with_shadow(void *argument)
{
    const struct thread_start start = *(struct thread_start *)argument;
    free(argument);
    pthread_attr_t attributes;
    void *stack = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &stack, &size);
        pthread_attr_destroy(&attributes);
    }
    shadow_cover((uintptr_t)stack, size);
    return start.function(start.argument);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                   void *argument)
{
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    struct thread_start *start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    *start = (struct thread_start){function, argument};
    const int error = create(thread, attributes, start_with_shadow, start);
    if (error != 0)
        free(start);
    return error;
}
