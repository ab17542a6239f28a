/* Task 4 on seeded shapes. The oracle deals out the rows and columns for every grid, and counts. */
#include "dealt.h"
#include "tests/choices.h"

TASK(4);
CHECKER(plain);

/* The first three make a shape awkward. An easy shape has none of them, and every other grid's
 * boundary is over a tenth longer than the best, so an answer that forgets balance passes. */
enum trait {
    SHORTEST_IS_UNBALANCED = 1,
    BEST_HAS_AN_EMPTY_RANK = 2,
    BEST_HAS_NOTHING_TO_SPARE = 4,
    EASY = 8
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
    int64_t second_shortest = INT64_MAX;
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
        if (bytes < second_shortest)
            second_shortest = bytes < shortest ? shortest : bytes;
        if (bytes < shortest)
            shortest = bytes;
        if (spare >= 0 && bytes < shape->most_bytes) {
            shape->most_bytes = bytes;
            traits = spare == 0 ? BEST_HAS_NOTHING_TO_SPARE : 0;
            if ((rows.cuts + 1) * (columns.cuts + 1) < shape->p)
                traits |= BEST_HAS_AN_EMPTY_RANK;
        }
    }
    if (shortest < shape->most_bytes)
        traits |= SHORTEST_IS_UNBALANCED;
    return traits == 0 && second_shortest > shortest + shortest / 10 ? EASY : traits;
}

/* Draws until it has tried `count` shapes that have the trait and that choose.h allows. */
static void expect_shapes(struct generator *numbers, int count, int most_rows, int most_columns,
                          enum trait trait)
{
    while (count > 0) {
        struct shape shape;
        shape.rows = 1 + (int)below(numbers, most_rows);
        shape.columns = 1 + (int)below(numbers, most_columns);
        shape.p = 1 + (int)below(numbers, MAX_RANKS);
        if ((try_every_grid(&shape) & trait) == trait && shape.most_bytes != INT64_MAX) {
            expect_stencil(shape);
            count--;
        }
    }
}

TEST(stencil_shapes, 9, "the boundary is short on any square, wide or tall matrix")
{
    struct generator numbers = {check_seed()};
    need_small_boards();
    expect_shapes(&numbers, 20, 100, 100, EASY);
    expect_shapes(&numbers, 8, 12, 1000, EASY);
    expect_shapes(&numbers, 8, 1000, 12, EASY);
}

TEST(stencil_awkward, 6, "balance comes first on any matrix, even with no cell to spare")
{
    struct generator numbers = {check_seed()};
    need_small_boards();
    expect_shapes(&numbers, 16, 50, 50, SHORTEST_IS_UNBALANCED);
    expect_shapes(&numbers, 8, 40, 40, BEST_HAS_NOTHING_TO_SPARE);
    expect_shapes(&numbers, 8, 24, 24, BEST_HAS_AN_EMPTY_RANK);
}

static bool suits_triangle(int64_t n, int p, int64_t width)
{
    int64_t cells[MAX_RANKS] = {0};
    int64_t bytes = 0;
    for (int64_t start = 0, rank = 0; start < n; start += width, rank = (rank + 1) % p) {
        const int64_t end = start + width < n ? start + width : n;
        cells[rank] += (end * (end + 1) - start * (start + 1)) / 2;
        bytes += 16 * start;
        if (20 * cells[rank] * p > 11 * n * (n + 1))
            return false;
    }
    return bytes <= 120 * n * (p - 1);
}

/* The two limits put the width from about n / (15 (p - 1)) to n / (10 (p - 1)). At some sizes,
 * rounding spoils a width near either end. The shipped test has fixed sizes of that kind. None is
 * drawn here, or a formula that is near a limit would get its grade by luck. */
static bool has_room(int n, int p)
{
    for (int width = (n - 1) / (15 * (p - 1)) + 1; width <= n / (10 * (p - 1)); width++)
        if (!suits_triangle(n, p, width))
            return false;
    return true;
}

/* n is at most `spread` above the least that choose.h allows. */
static void expect_triangles(struct generator *numbers, int count, int most_p, int spread)
{
    while (count > 0) {
        const int p = 1 + (int)below(numbers, most_p);
        const int n = 100 * p + (int)below(numbers, spread + 1);
        if (n <= 10000 && (p == 1 || has_room(n, p))) {
            expect_triangle(n, p);
            count--;
        }
    }
}

TEST(triangle, 10, "any triangle is balanced with few boundary bytes")
{
    struct generator numbers = {check_seed()};
    need_small_lines();
    expect_triangles(&numbers, 60, 6, 300);
    expect_triangles(&numbers, 6, MAX_RANKS, 10000);
}
