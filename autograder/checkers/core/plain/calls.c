/* The plain checker's system calls. A test may make each fail, and what each takes must be given
 * back.
 */
#include "checkers/core/blocks.h"
#include "checkers/core/checked_code.h"
#include "checkers/core/failures.h"
#include "checkers/core/fault.h"
#include "checkers/core/hooks.h"
#include "checkers/core/leaks.h"
#include "checkers/core/libc/buffers.h"
#include "checkers/core/sanitizer/sanitizer.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define RETURN_ADDRESS __builtin_return_address(0)

enum {
    MAX_DESCRIPTORS = 1024,
    MAX_MAPPINGS = 256
};

/* Something that the checked code has taken.  */
struct resource {
    const void *caller;  /* NULL if the slot is free. */
    const void *address; /* Of a mapping. */
    size_t number;       /* Its place in the order of the blocks. */
};

static struct resource descriptors[MAX_DESCRIPTORS];
static struct resource mappings[MAX_MAPPINGS];

void checker_observe(const void *address, size_t size, enum use use, const void *caller)
{
    (void)address, (void)size, (void)use, (void)caller;
}

static bool fails(const char *call, int error, const void *caller)
{
    const bool is_injected = failures_inject(call, caller);
    if (is_injected)
        errno = error;
    return is_injected;
}

static int note_descriptor(int descriptor, const void *caller)
{
    if (descriptor >= 0 && descriptor < MAX_DESCRIPTORS)
        descriptors[descriptor] =
            (struct resource){is_checked_code(caller) ? caller : NULL, NULL, blocks_next_number()};
    return descriptor;
}

static void check_resources(size_t since)
{
    for (int i = 0; i < MAX_DESCRIPTORS; i++)
        if (descriptors[i].caller && descriptors[i].number >= since && fcntl(i, F_GETFD) >= 0)
            leaks_raise("A file descriptor", "closed",
                        (struct site){(uintptr_t)descriptors[i].caller - 1, 0});
    for (int i = 0; i < MAX_MAPPINGS; i++)
        if (mappings[i].caller && mappings[i].number >= since)
            leaks_raise("A mapping", "unmapped",
                        (struct site){(uintptr_t)mappings[i].caller - 1, 0});
}

__attribute__((constructor(101))) static void prepare_calls(void)
{
    leaks_check_first = check_resources;
}

REPLACE(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
        void *(*function)(void *), void *argument)
{
    sanitizer_check(thread, sizeof *thread, true, RETURN_ADDRESS);
    return failures_inject("pthread_create", RETURN_ADDRESS)
               ? EAGAIN
               : pthread_create(thread, attributes, function, argument);
}

REPLACE(pid_t, fork, void)
{
    return fails("fork", EAGAIN, RETURN_ADDRESS) ? -1 : fork();
}

static int make_pipe(int ends[2], int flags, const void *caller)
{
    sanitizer_check(ends, 2 * sizeof *ends, true, caller);
    if (fails("pipe", EMFILE, caller) || (flags ? pipe2(ends, flags) : pipe(ends)) != 0)
        return -1;
    note_descriptor(ends[0], caller);
    note_descriptor(ends[1], caller);
    return 0;
}

REPLACE(int, pipe, int ends[2])
{
    return make_pipe(ends, 0, RETURN_ADDRESS);
}

REPLACE(int, pipe2, int ends[2], int flags)
{
    return make_pipe(ends, flags, RETURN_ADDRESS);
}

REPLACE(int, open, const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (fails("open", EMFILE, RETURN_ADDRESS))
        return -1;
    return note_descriptor(open(path, flags, mode), RETURN_ADDRESS);
}

REPLACE(FILE *, fopen, const char *path, const char *mode)
{
    FILE *file = fails("fopen", EMFILE, RETURN_ADDRESS) ? NULL : fopen(path, mode);
    if (file)
        note_descriptor(fileno(file), RETURN_ADDRESS);
    return file;
}

REPLACE(DIR *, opendir, const char *path)
{
    DIR *folder = fails("opendir", EMFILE, RETURN_ADDRESS) ? NULL : opendir(path);
    if (folder)
        note_descriptor(dirfd(folder), RETURN_ADDRESS);
    return folder;
}

/* A test may open a descriptor by a call that is not replaced, so a closed one is forgotten. */
REPLACE(int, close, int descriptor)
{
    return close(note_descriptor(descriptor, NULL));
}

REPLACE(int, fclose, FILE *file)
{
    note_descriptor(fileno(file), NULL);
    return fclose(file);
}

REPLACE(int, closedir, DIR *folder)
{
    note_descriptor(dirfd(folder), NULL);
    return closedir(folder);
}

REPLACE(void *, mmap, void *hint, size_t size, int protection, int flags, int descriptor,
        off_t offset)
{
    const void *caller = RETURN_ADDRESS;
    void *memory = fails("mmap", ENOMEM, caller)
                       ? MAP_FAILED
                       : mmap(hint, size, protection, flags, descriptor, offset);
    for (int i = 0; i < MAX_MAPPINGS && memory != MAP_FAILED && is_checked_code(caller); i++) {
        const void *none = NULL;
        if (__atomic_compare_exchange_n(&mappings[i].caller, &none, caller, false, __ATOMIC_SEQ_CST,
                                        __ATOMIC_SEQ_CST)) {
            mappings[i] = (struct resource){caller, memory, blocks_next_number()};
            break;
        }
    }
    return memory;
}

REPLACE(int, munmap, void *memory, size_t size)
{
    for (int i = 0; i < MAX_MAPPINGS; i++)
        if (mappings[i].caller && (uintptr_t)mappings[i].address - (uintptr_t)memory < size)
            mappings[i] = (struct resource){0};
    return munmap(memory, size);
}
