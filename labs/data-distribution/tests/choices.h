/* The promises of choose.h, judged by counting. */
#ifndef CHOICES_H
#define CHOICES_H

#include "boards.h"
#include "choose.h"
#include "costs.h"

struct shape {
    int rows;
    int columns;
    int p;
    int64_t most_bytes;
};

static inline void expect_valid(const char *name, struct distribution line, int64_t n)
{
    CHECK(line.pattern == BLOCK || line.pattern == CYCLIC || line.pattern == BLOCK_CYCLIC,
          "The pattern of the %s is %d, which is none of the three.", name, (int)line.pattern);
    CHECK(line.n == n, "For the %s you chose %s.\nIts n should be %ld.", name,
          line_words(line).text, n);
    CHECK(line.p >= 1 && line.p <= MAX_RANKS,
          "For the %s you chose %s.\nIts p should be from 1 to %d.", name, line_words(line).text,
          MAX_RANKS);
    CHECK(line.pattern != BLOCK_CYCLIC || (line.b >= 1 && line.b <= INT64_C(1) << 40),
          "For the %s you chose %s.\nIts b should be from 1 to 2^40.", name, line_words(line).text);
}

static inline void expect_cheap(struct costs costs, int64_t most_bytes, struct words choice)
{
    CHECK(10 * costs.busiest_cells * costs.ranks <= 11 * costs.cells,
          "You chose %s.\nIt is not balanced: rank %d has %ld cells, which is %.4f times the mean. "
          "The limit is 1.1.",
          choice.text, costs.busiest, costs.busiest_cells, imbalance(costs));
    CHECK(costs.bytes <= most_bytes,
          "You chose %s.\nIt has %ld boundary bytes, but a balanced choice can do with %ld.",
          choice.text, costs.bytes, most_bytes);
}

static inline void trying_stencil(struct shape shape)
{
    check_trying("choosing for a stencil on %d by %d cells, with p = %d", shape.rows, shape.columns,
                 shape.p);
}

static inline void expect_stencil(struct shape shape)
{
    trying_stencil(shape);
    const struct board board = choose_for_stencil(shape.rows, shape.columns, shape.p);
    expect_valid("rows", board.rows, shape.rows);
    expect_valid("columns", board.columns, shape.columns);
    CHECK(board.rows.p * board.columns.p == shape.p,
          "You chose a grid of %d by %d, not of %d ranks.", board.rows.p, board.columns.p, shape.p);
    need_board(board);
    trying_stencil(shape);
    expect_cheap(stencil_costs(board), shape.most_bytes, board_words(board));
}

static inline void trying_triangle(int n, int p)
{
    check_trying("choosing for a triangle of %d rows, with p = %d", n, p);
}

static inline void expect_triangle(int n, int p)
{
    trying_triangle(n, p);
    const struct distribution line = choose_for_triangle(n, p);
    expect_valid("rows", line, n);
    CHECK(line.p == p, "You chose %s, but there are %d ranks.", line_words(line).text, p);
    need_line(line);
    trying_triangle(n, p);
    expect_cheap(triangle_costs(line), INT64_C(120) * n * (p - 1), line_words(line));
}

#endif
