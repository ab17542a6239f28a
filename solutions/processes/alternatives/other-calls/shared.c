/* The total is in a mapped file, and the children are forked here. The semaphore starts empty: the
 * parent lets the first child in once all have been started. */
#include "shared.h"

#include <err.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void *map_file(size_t size)
{
    const int file = memfd_create("sum", 0);
    if (file < 0 || ftruncate(file, (off_t)size) != 0)
        err(1, "cannot make a file in memory");
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        err(1, "mmap");
    close(file);
    return memory;
}

bool sum_by_sharing(const struct series *series, int workers, adder *add, long *sum)
{
    long *total = map_file(sizeof *total);
    sem_t *turn = map_file(sizeof *turn);
    if (sem_init(turn, 1, 0) != 0)
        err(1, "sem_init");

    pid_t children[MOST_WORKERS];
    for (int id = 0; id < workers; id++) {
        children[id] = fork();
        if (children[id] < 0)
            err(1, "fork");
        if (children[id] == 0) {
            const long part = block_sum(series, block_of(series->count, workers, id));
            if (sem_wait(turn) != 0)
                _exit(1);
            add(total, part);
            _exit(sem_post(turn) != 0);
        }
    }
    sem_post(turn);

    int failures = 0;
    for (int id = 0; id < workers; id++) {
        int status;
        if (waitpid(children[id], &status, 0) < 0)
            err(1, "waitpid");
        failures += status != 0;
    }
    *sum = *total;
    sem_destroy(turn);
    munmap(turn, sizeof *turn);
    munmap(total, sizeof *total);
    return failures == 0;
}
