/* The promises of board.h, as properties. */
#ifndef BOARDS_H
#define BOARDS_H

#include "lines.h"

/* Looks at every cell and every rank. The board's two distributions have been checked. */
static inline void expect_board(struct board board)
{
    trying_maps(board_words(board));
    int grid[MAX_RANKS][MAX_RANKS];
    int ranks = 0;
    for (int down = 0; down < board.rows.p; down++)
        for (int across = 0; across < board.columns.p; across++)
            grid[down][across] = ranks++;

    int64_t held[MAX_RANKS] = {0};
    for (int64_t row = 0; row < board.rows.n; row++) {
        const int down = map_owner(board.rows, row);
        for (int64_t column = 0; column < board.columns.n; column++) {
            const int across = map_owner(board.columns, column);
            const int owner = board_owner(board, (struct cell){row, column});
            EXPECT(owner == grid[down][across],
                   "board_owner gives %d for cell (%ld, %ld). That cell belongs in row %d and\n"
                   "column %d of the grid, which is rank %d.",
                   owner, row, column, down, across, grid[down][across]);
            const int64_t local = board_local(board, (struct cell){row, column});
            EXPECT(local == held[owner],
                   "board_local gives %ld for cell (%ld, %ld), but should give %ld:\n"
                   "that is how many cells rank %d holds before this cell.",
                   local, row, column, held[owner], owner);
            const struct cell back = board_global(board, owner, local);
            EXPECT(back.row == row && back.column == column,
                   "board_global gives (%ld, %ld) for index %ld of rank %d, which is (%ld, %ld).",
                   back.row, back.column, local, owner, row, column);
            held[owner]++;
        }
    }
    for (int rank = 0; rank < ranks; rank++)
        EXPECT(board_count(board, rank) == held[rank],
               "board_count gives %ld for rank %d, but the number of cells that it owns is %ld.",
               board_count(board, rank), rank, held[rank]);
}

static const struct {
    enum pattern pattern;
    int b;
} kinds[] = {{BLOCK, 0}, {CYCLIC, 0}, {BLOCK_CYCLIC, 2}, {BLOCK_CYCLIC, 3}};

static inline void expect_kinds(int rows, int columns, int down, int across)
{
    for (int i = 0; i < COUNT(kinds); i++)
        for (int j = 0; j < COUNT(kinds); j++)
            expect_board((struct board){{kinds[i].pattern, rows, down, kinds[i].b},
                                        {kinds[j].pattern, columns, across, kinds[j].b}});
}

/* Every two kinds, on every grid and matrix up to those sides. A side of 0 comes last. */
static inline void expect_small_boards(int most_n, int most_p)
{
    const int sides = most_n + 1;
    for (int rows = 1; rows <= sides; rows++)
        for (int columns = 1; columns <= sides; columns++)
            for (int down = 1; down <= most_p; down++)
                for (int across = 1; across <= most_p; across++)
                    expect_kinds(rows % sides, columns % sides, down, across);
}

/* For a later task, before it uses this board. */
static inline void need_board(struct board board)
{
    need_line(board.rows);
    need_line(board.columns);
    earlier_task = 2;
    expect_board(board);
    earlier_task = 0;
}

static inline void need_small_boards(void)
{
    need_small_lines();
    earlier_task = 2;
    expect_small_boards(3, 3);
    earlier_task = 0;
}

#endif
