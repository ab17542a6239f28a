/* Task 3: the transpose, and the bytes that it moves. */
#define LARGE_WORLD 67

#include "transpose.h"

#include "cases.h"

TASK(3);
CHECKER(mpi);

/* Says where a misplaced value came from. The text lasts until the next call. */
static const char *origin(double value, int input, int rows, int columns)
{
    static char words[64];
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++) {
            if (entry(input, i, j) == value) {
                snprintf(words, sizeof words, "the value of A[%d][%d]", i, j);
                return words;
            }
        }
    }
    return isnan(value) ? "so it was never written" : "which is nowhere in A";
}

static void try_transpose(const struct team *team, int number, int height, int width)
{
    const int input = 2 * number + 1;
    const int rows = team->size * height;
    const int columns = team->size * width;
    double *a = part_of(input, team->rank * height, height, 0, columns);
    double *t = poisoned_doubles(width * rows);
    keep_input("a", a, height * columns, sizeof *a);

    check_trying("calling transpose with height = %d and width = %d, so that A is %d by %d%s",
                 height, width, rows, columns, team->note);
    ranks_begin();
    transpose(a, height, width, t, team->comm);
    ranks_end();

    for (int k = 0; k < width * rows; k++) {
        const int i = k % rows;
        const int j = team->rank * width + k / rows;
        CHECK(t[k] == entry(input, i, j),
              "t[%d] is T[%d][%d], so it should be A[%d][%d], which is %.2f.\nIt is %.2f, %s.", k,
              j, i, i, j, entry(input, i, j), t[k], origin(t[k], input, rows, columns));
    }
    check_budget(1, (team->size - 1L) * height * width * (long)sizeof(double),
                 "one block of height * width doubles from each other rank");
    free(a);
    free(t);
}

static void single_values(const struct team *team)
{
    try_transpose(team, 0, 1, 1);
}

static void blocks(const struct team *team)
{
    static const int shapes[][2] = {{2, 2}, {2, 3}, {3, 1}, {1, 5}, {0, 2}, {2, 0}, {13, 11}};
    for (int i = 0; i < cases_for(team, COUNT(shapes)); i++)
        try_transpose(team, i, shapes[i][0], shapes[i][1]);
    if (has_random_case(team))
        try_transpose(team, COUNT(shapes), random_size(12), random_size(11));
    if (has_large_case(team)) {
        try_transpose(team, 0, 3, 40009);
        try_transpose(team, 1, 40009, 1);
    }
}

TEST(transpose_values, 5, "each peer gets one value when a rank has one row")
{
    allow_only_collectives();
    in_both_orders(single_values);
}

TEST(transpose_blocks, 15, "each peer gets one block, whatever its shape")
{
    allow_only_collectives();
    in_both_orders(blocks);
}
