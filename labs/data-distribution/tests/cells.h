/* The promises of board.h for one cell of a matrix that is too large to look at whole. */
#ifndef CELLS_H
#define CELLS_H

#include "large.h"

struct known_cell {
    struct board board;
    struct cell cell;
    int owner;
    int64_t local;
    int64_t count; /* Of that owner. */
};

static inline void expect_known_cell(struct known_cell known)
{
    check_trying("mapping cell (%ld, %ld) of %s", known.cell.row, known.cell.column,
                 board_words(known.board).text);
    expect_value("board_owner", board_owner(known.board, known.cell), known.owner);
    expect_value("board_local", board_local(known.board, known.cell), known.local);
    expect_value("board_count of its owner", board_count(known.board, known.owner), known.count);
    const struct cell cell = board_global(known.board, known.owner, known.local);
    expect_value("For the row, board_global", cell.row, known.cell.row);
    expect_value("For the column, board_global", cell.column, known.cell.column);
}

#endif
