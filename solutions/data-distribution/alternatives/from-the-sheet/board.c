/* Checkerboard maps: one line map for the rows, another for the columns. */
#include "board.h"

int board_owner(struct board board, struct cell cell)
{
    return map_owner(board.rows, cell.row) * board.columns.p +
           map_owner(board.columns, cell.column);
}

int64_t board_local(struct board board, struct cell cell)
{
    int64_t wide = map_count(board.columns, map_owner(board.columns, cell.column));
    return map_local(board.rows, cell.row) * wide + map_local(board.columns, cell.column);
}

struct cell board_global(struct board board, int rank, int64_t local)
{
    int r = rank / board.columns.p, c = rank % board.columns.p;
    int64_t wide = map_count(board.columns, c);
    return (struct cell){map_global(board.rows, r, local / wide),
                         map_global(board.columns, c, local % wide)};
}

int64_t board_count(struct board board, int rank)
{
    return map_count(board.rows, rank / board.columns.p) *
           map_count(board.columns, rank % board.columns.p);
}
