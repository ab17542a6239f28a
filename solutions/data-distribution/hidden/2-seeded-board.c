/* Task 2 on seeded checkerboards. */
#include "dealt.h"
#include "tests/boards.h"
#include "tests/cells.h"

TASK(2);
CHECKER(plain);

enum {
    TRIES = 180 /* Twenty for each two patterns. */
};

TEST(board_small, 10, "any small checkerboard is right, with any two patterns")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        struct board board;
        board.rows = small_line(&numbers, i % 3, 24, 8);
        board.columns = small_line(&numbers, i / 3 % 3, 24, 8);
        need_line(board.rows);
        need_line(board.columns);
        expect_board(board);
    }
}

static void expect_crossing(struct known_element row, struct known_element column)
{
    earlier_task = 1;
    expect_known_element(row);
    expect_known_element(column);
    earlier_task = 0;
    expect_known_cell((struct known_cell){.board = {row.line, column.line},
                                          .cell = {row.global, column.global},
                                          .owner = row.owner * column.line.p + column.owner,
                                          .local = row.local * column.count + column.local,
                                          .count = row.count * column.count});
}

TEST(board_large, 5, "any checkerboard of up to 2^50 cells is right")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const int row_bits = 10 + (int)below(&numbers, 31);
        const struct deal rows = any_deal(&numbers, i % 3, row_bits, (int)below(&numbers, 11));
        const struct deal columns =
            any_deal(&numbers, i / 3 % 3, 50 - row_bits, (int)below(&numbers, 11));
        const struct known_element row = any_element(&numbers, rows);
        expect_crossing(row, any_element(&numbers, columns));
        expect_crossing(last_element(rows), last_element(columns));
    }
}
