/* A parallel sum by processes that add to one total in shared memory. */
#include "shared.h"

#include <err.h>
#include <semaphore.h>
#include <stddef.h>
#include <sys/mman.h>

/* The semaphore is shared too: a copy in each child would keep nobody out. */
struct board {
    sem_t turn;
    long total;
};

struct plan {
    const struct series *series;
    int workers;
    adder *add;
    struct board *board;
};

static int add_part(int id, void *context)
{
    const struct plan *plan = context;
    const long part = block_sum(plan->series, block_of(plan->series->count, plan->workers, id));
    if (sem_wait(&plan->board->turn) != 0)
        return 1;
    plan->add(&plan->board->total, part);
    sem_post(&plan->board->turn);
    return 0;
}

bool sum_by_sharing(const struct series *series, int workers, adder *add, long *sum)
{
    struct board *board =
        mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        err(1, "mmap");
    board->total = 0;
    if (sem_init(&board->turn, 1, 1) != 0)
        err(1, "sem_init");

    struct plan plan = {series, workers, add, board};
    int endings[MOST_WORKERS];
    children_run(workers, add_part, &plan, endings);
    *sum = board->total;
    sem_destroy(&board->turn);
    munmap(board, sizeof *board);

    /* Unlike a pipe, the total gives no sign that a part is missing. */
    for (int id = 0; id < workers; id++)
        if (endings[id] != 0)
            return false;
    return true;
}
