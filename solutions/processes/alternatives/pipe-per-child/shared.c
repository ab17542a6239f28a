/* Task 4: a sum in shared memory. shared.h says what it must do. */
#include "shared.h"

#include <err.h>
#include <semaphore.h>
#include <stddef.h>
#include <sys/mman.h>

struct board {
    const struct series *series;
    int workers;
    adder *add;
    sem_t turn;
    long total;
};

static int add_part(int id, void *context)
{
    struct board *board = context;
    long part = block_sum(board->series, block_of(board->series->count, board->workers, id));
    sem_wait(&board->turn);
    board->add(&board->total, part);
    sem_post(&board->turn);
    return 0;
}

bool sum_by_sharing(const struct series *series, int workers, adder *add, long *sum)
{
    struct board *board =
        mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        err(1, "mmap");
    *board = (struct board){.series = series, .workers = workers, .add = add};
    if (sem_init(&board->turn, 1, 1) < 0)
        err(1, "sem_init");
    int endings[MOST_WORKERS];
    children_run(workers, add_part, board, endings);
    bool whole = true;
    for (int id = 0; id < workers; id++)
        if (endings[id] != 0)
            whole = false;
    *sum = board->total;
    sem_destroy(&board->turn);
    munmap(board, sizeof *board);
    return whole;
}
