/* Task 2. The index maps of a checkerboard, built on those of maps.h. */
#include "board.h"

int board_owner(struct board board, struct cell cell)
{
    /* TODO(task 2): find the owner's place in the grid, then its rank. */
    (void)board, (void)cell;
    return -1;
}

int64_t board_local(struct board board, struct cell cell)
{
    /* TODO(task 2): find the cell's place in its owner's smaller matrix, then its index. */
    (void)board, (void)cell;
    return -1;
}

struct cell board_global(struct board board, int rank, int64_t local)
{
    /* TODO(task 2): undo board_owner and board_local. */
    (void)board, (void)rank, (void)local;
    return (struct cell){-1, -1};
}

int64_t board_count(struct board board, int rank)
{
    /* TODO(task 2): how large is this rank's matrix? */
    (void)board, (void)rank;
    return -1;
}
