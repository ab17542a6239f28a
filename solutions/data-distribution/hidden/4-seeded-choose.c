/* Task 4 on seeded shapes. The oracle deals out the rows and columns for every grid, and counts. */
#include "dealt.h"
#include "tests/choices.h"

TASK(4);
CHECKER(plain);

/* What may make a shape hard. */
enum trait {
    ANY = 0,
    SHORTEST_IS_UNBALANCED = 1,
    BEST_HAS_AN_EMPTY_RANK = 2,
    BEST_HAS_NOTHING_TO_SPARE = 4
};

/* One side of a matrix, under BLOCK. */
struct side {
    int64_t cuts;
    int64_t longest;
};

static struct side deal_side(int n, int p)
{
    const struct distribution line = {BLOCK, n, p, 0};
    struct side side = {.longest = full_length(line)};
    for (int64_t dealt = side.longest; dealt < n; dealt += side.longest)
        side.cuts++;
    return side;
}

/* Sets most_bytes, to INT64_MAX if no grid is balanced, and returns the shape's traits. */
static unsigned try_every_grid(struct shape *shape)
{
    int64_t shortest = INT64_MAX;
    unsigned traits = 0;
    shape->most_bytes = INT64_MAX;
    for (int down = 1; down <= shape->p; down++) {
        if (shape->p % down != 0)
            continue;
        const struct side rows = deal_side(shape->rows, down);
        const struct side columns = deal_side(shape->columns, shape->p / down);
        const int64_t bytes = 16 * (rows.cuts * shape->columns + columns.cuts * shape->rows);
        const int64_t spare = INT64_C(11) * shape->rows * shape->columns -
                              10 * rows.longest * columns.longest * shape->p;
        if (bytes < shortest)
            shortest = bytes;
        if (spare >= 0 && bytes < shape->most_bytes) {
            shape->most_bytes = bytes;
            traits = spare == 0 ? BEST_HAS_NOTHING_TO_SPARE : 0;
            if ((rows.cuts + 1) * (columns.cuts + 1) < shape->p)
                traits |= BEST_HAS_AN_EMPTY_RANK;
        }
    }
    return traits | (shortest < shape->most_bytes ? SHORTEST_IS_UNBALANCED : 0);
}

/* Draws until it has tried `count` shapes that have the trait and that choose.h allows. */
static void expect_shapes(struct generator *numbers, int count, int most_rows, int most_columns,
                          enum trait trait)
{
    while (count > 0) {
        struct shape shape;
        shape.rows = 1 + (int)below(numbers, most_rows);
        shape.columns = 1 + (int)below(numbers, most_columns);
        shape.p = 1 + (int)below(numbers, MOST_RANKS);
        if ((try_every_grid(&shape) & trait) == trait && shape.most_bytes != INT64_MAX) {
            expect_stencil(shape);
            count--;
        }
    }
}

TEST(seeded_stencils, 9, "the boundary is short on any square, wide or tall matrix")
{
    struct generator numbers = {check_seed()};
    need_small_boards();
    expect_shapes(&numbers, 20, 100, 100, ANY);
    expect_shapes(&numbers, 8, 12, 1000, ANY);
    expect_shapes(&numbers, 8, 1000, 12, ANY);
}

TEST(seeded_awkward, 6, "balance comes first on any matrix, even with no cell to spare")
{
    struct generator numbers = {check_seed()};
    need_small_boards();
    expect_shapes(&numbers, 16, 50, 50, SHORTEST_IS_UNBALANCED);
    expect_shapes(&numbers, 8, 40, 40, BEST_HAS_NOTHING_TO_SPARE);
    expect_shapes(&numbers, 8, 24, 24, BEST_HAS_AN_EMPTY_RANK);
}

TEST(seeded_triangles, 10, "any triangle is balanced with few boundary bytes")
{
    struct generator numbers = {check_seed()};
    need_small_lines();
    /* Rounding matters most where n is least. */
    for (int i = 0; i < 60; i++) {
        const int p = 1 + i % 6;
        expect_triangle(100 * p + (int)below(&numbers, 100), p);
    }
    for (int i = 0; i < 6; i++) {
        const int p = 2 + (int)below(&numbers, MOST_RANKS - 1);
        expect_triangle(100 * p + (int)below(&numbers, 10001 - 100 * p), p);
    }
}
