/* Task 2: the product by rows and by columns. */
#define LARGE_WORLD 67

#include "multiply.h"

#include "cases.h"

TASK(2);
CHECKER(mpi);

static void for_each_shape(const struct team *team,
                           void (*attempt)(const struct team *, int input, int rows, int width))
{
    static const int shapes[][2] = {{7, 2}, {1, 1}, {3, 5}, {0, 3}, {5, 0}, {101, 13}};
    if (team->size == LARGE_WORLD) {
        attempt(team, 0, 101, 2);
        return;
    }
    for (int i = 0; i < COUNT(shapes); i++)
        attempt(team, i, shapes[i][0], shapes[i][1]);
    if (has_random_case(team))
        attempt(team, COUNT(shapes), random_size(40), random_size(12));
    if (has_large_case(team)) {
        attempt(team, 0, 3, 70001);
        attempt(team, 1, 140009, 1);
    }
}

static void try_rows(const struct team *team, int input, int rows, int width)
{
    const struct pieces heights = cut(rows, team->size);
    const int top = heights.starts[team->rank];
    const int height = heights.counts[team->rank];
    double *a = part_of(input, top, height, 0, team->size * width);
    double *x = part_of(input, -1, 1, team->rank * width, width);
    double *y = poisoned_doubles(height);
    keep_input("a", a, height * team->size * width, sizeof *a);
    keep_input("x", x, width, sizeof *x);
    const int *counts = keep_numbers("heights", heights.counts, team);

    check_trying("calling multiply_by_rows with heights = %s and width = %d%s", heights.words,
                 width, team->note);
    ranks_begin();
    multiply_by_rows(a, counts, width, x, y, team->comm);
    ranks_end();

    check_product(y, input, top, height, team->size * width);
    check_budget(1, (team->size - 1L) * width * (long)sizeof(double),
                 "the other ranks' pieces of x");
    free(a);
    free(x);
    free(y);
}

static void try_columns(const struct team *team, int input, int rows, int width)
{
    const struct pieces heights = cut(rows, team->size);
    const int height = heights.counts[team->rank];
    double *a = part_of(input, 0, heights.total, team->rank * width, width);
    double *x = part_of(input, -1, 1, team->rank * width, width);
    double *y = poisoned_doubles(height);
    keep_input("a", a, heights.total * width, sizeof *a);
    keep_input("x", x, width, sizeof *x);
    const int *counts = keep_numbers("heights", heights.counts, team);

    check_trying("calling multiply_by_columns with heights = %s and width = %d%s", heights.words,
                 width, team->note);
    ranks_begin();
    multiply_by_columns(a, counts, width, x, y, team->comm);
    ranks_end();

    check_product(y, input, heights.starts[team->rank], height, team->size * width);
    check_budget(1, (team->size - 1L) * height * (long)sizeof(double),
                 "what each other rank adds to this rank's piece of y");
    free(a);
    free(x);
    free(y);
}

static void row_cases(const struct team *team)
{
    for_each_shape(team, try_rows);
}

static void column_cases(const struct team *team)
{
    for_each_shape(team, try_columns);
}

TEST(by_rows, 10, "a product by rows moves only x")
{
    allow_only_collectives();
    in_both_orders(row_cases);
}

TEST(by_columns, 10, "a product by columns gives each rank only its own sums")
{
    allow_no_adding_by_hand();
    in_both_orders(column_cases);
}
