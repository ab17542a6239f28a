/* The index maps of a checkerboard: those of maps.h, once for rows and once for columns. */
#include "board.h"

static int grid_row(struct board board, int rank)
{
    return rank / board.columns.p;
}

static int grid_column(struct board board, int rank)
{
    return rank % board.columns.p;
}

/* Ranks in different columns of the grid can have rows of different lengths. */
static int64_t row_length(struct board board, int rank)
{
    return map_count(board.columns, grid_column(board, rank));
}

int board_owner(struct board board, struct cell cell)
{
    return map_owner(board.rows, cell.row) * board.columns.p +
           map_owner(board.columns, cell.column);
}

int64_t board_local(struct board board, struct cell cell)
{
    const int64_t length = row_length(board, board_owner(board, cell));
    return map_local(board.rows, cell.row) * length + map_local(board.columns, cell.column);
}

struct cell board_global(struct board board, int rank, int64_t local)
{
    const int64_t length = row_length(board, rank);
    return (struct cell){map_global(board.rows, grid_row(board, rank), local / length),
                         map_global(board.columns, grid_column(board, rank), local % length)};
}

int64_t board_count(struct board board, int rank)
{
    return map_count(board.rows, grid_row(board, rank)) * row_length(board, rank);
}
