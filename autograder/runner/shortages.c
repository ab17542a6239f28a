/* What a machine may run short of. Student code can be refused the same things by asking for too
 * much, so each has a control that asks for no more than a test is allowed. */
#include "shortages.h"

#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A process has more addresses than resident memory, hence twice the limit. */
static bool has_memory(void)
{
    const size_t size = (size_t)2 * MAX_MEMORY_MIB * MIB;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory != MAP_FAILED && munmap(memory, size) == 0;
}

static void *pass_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

static bool has_threads(void)
{
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_t threads[MAX_THREADS];
    size_t started = 0;
    pthread_mutex_lock(&gate);
    while (started < MAX_THREADS && pthread_create(&threads[started], NULL, pass_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started == MAX_THREADS;
}

static bool has_descriptors(void)
{
    const int last = fcntl(STDERR_FILENO, F_DUPFD, MAX_OPEN_FILES - 1);
    return last >= 0 && close(last) == 0;
}

static bool has_disk(void)
{
    const char *folder = getenv("TMPDIR");
    char *path = text_format("%s/labkit-XXXXXX", folder && *folder ? folder : "/tmp");
    const int file = mkstemp(path);
    const bool has_room = file >= 0 && unlink(path) == 0 && posix_fallocate(file, 0, MIB) == 0;
    if (file >= 0)
        close(file);
    free(path);
    return has_room;
}

const struct shortage *shortage_quoted_in(const char *words)
{
    static const char disk[] =
        "Make room on the disk of this folder, and on that of TMPDIR (/tmp).";
    static const struct shortage shortages[] = {
        {ENOSPC, disk, has_disk},
        {EDQUOT, disk, has_disk},
        {ENOMEM, "Close other programs, or raise the limit that `ulimit -v` shows.", has_memory},
        {EAGAIN, "Close other programs, or raise the limits that `ulimit -u -v` shows.",
         has_threads},
        {EMFILE, "Raise the limit that `ulimit -Hn` shows.", has_descriptors}};
    for (size_t i = 0; i < sizeof shortages / sizeof *shortages; i++)
        if (strstr(words, strerror(shortages[i].error)))
            return &shortages[i];
    return NULL;
}

long shortage_memory_kills(void)
{
    static const char name[] = "\noom_kill ";
    struct text counts = {0};
    text_add_file(&counts, "/proc/vmstat");
    const char *line = strstr(text_string(&counts), name);
    const long kills = line ? strtol(line + strlen(name), NULL, 10) : 0;
    text_free(&counts);
    return kills;
}
