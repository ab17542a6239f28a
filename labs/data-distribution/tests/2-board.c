/* Task 2. Every small checkerboard, cell by cell, and some cells of very large ones. */
#include "boards.h"
#include "cells.h"

TASK(2);
CHECKER(plain);

static const struct known_cell known_cells[] = {
    {{{BLOCK, 100003, 2, 0}, {BLOCK, 200003, 3, 0}}, {92052, 170344}, 5, 2803384358, 3333416667},
    {{{BLOCK, 100003, 2, 0}, {BLOCK, 200003, 3, 0}}, {100002, 200002}, 5, 3333416666, 3333416667},
    {{{CYCLIC, 1000003, 3, 0}, {CYCLIC, 700001, 5, 0}},
     {844438, 495061},
     6,
     39407159012,
     46666760000},
    {{{CYCLIC, 1000003, 3, 0}, {CYCLIC, 700001, 5, 0}},
     {1000002, 700000},
     0,
     46667233334,
     46667233335},
    {{{BLOCK_CYCLIC, 3000017, 4, 64}, {BLOCK_CYCLIC, 2000003, 7, 48}},
     {2431063, 1867038},
     11,
     173636867550,
     214276571136},
    {{{BLOCK_CYCLIC, 3000017, 4, 64}, {BLOCK_CYCLIC, 2000003, 7, 48}},
     {3000016, 2000002},
     23,
     214289392338,
     214289392339},
    {{{BLOCK, 10000000019, 3, 0}, {CYCLIC, 11, 2, 0}}, {7956053788, 7}, 5, 6446935543, 16666666695},
    {{{BLOCK, 10000000019, 3, 0}, {CYCLIC, 11, 2, 0}},
     {10000000018, 10},
     4,
     20000000033,
     20000000034},
    {{{CYCLIC, 13, 5, 0}, {BLOCK_CYCLIC, 10000000019, 2, 1000}},
     {10, 9405088882},
     0,
     14702544920,
     15000000057},
    {{{CYCLIC, 13, 5, 0}, {BLOCK_CYCLIC, 10000000019, 2, 1000}},
     {12, 10000000018},
     4,
     15000000056,
     15000000057},
    {{{BLOCK_CYCLIC, 30000001, 300, 7}, {BLOCK, 30000023, 500, 0}},
     {27874485, 28533391},
     84975,
     5574905829,
     6000220002},
    {{{BLOCK_CYCLIC, 30000001, 300, 7}, {BLOCK, 30000023, 500, 0}},
     {30000000, 30000022},
     107499,
     5952280951,
     5952280952},
    {{{BLOCK, 30000001, 1024, 0}, {CYCLIC, 37529995, 1024, 0}},
     {30000000, 37529599},
     1048575,
     1069080499,
     1069080500},
};

TEST(board_small, 10, "every small checkerboard is right, with any two patterns")
{
    need_small_lines();
    expect_small_boards(7, 3);
    const struct board wide = {{BLOCK_CYCLIC, 23, 4, 3}, {BLOCK, 37, 7, 0}};
    need_line(wide.rows);
    need_line(wide.columns);
    expect_board(wide);
}

TEST(board_large, 5, "checkerboards of more than 2^31 cells are right")
{
    need_small_lines();
    earlier_task = 1;
    expect_large_lines();
    struct generator numbers = {check_seed()};
    for (int i = 0; i < COUNT(known_cells); i++) {
        expect_large_line(known_cells[i].board.rows, &numbers);
        expect_large_line(known_cells[i].board.columns, &numbers);
    }
    earlier_task = 0;

    for (int i = 0; i < COUNT(known_cells); i++)
        expect_known_cell(known_cells[i]);
}
