/* Task 4: every grid that the ranks can form, and the product on it. */
#include "grid.h"

#include "cases.h"

TASK(4);
CHECKER(mpi);

/* Checks that `line` is `length` ranks of the team: first, first + step, and so on. */
static void check_members(const struct team *team, MPI_Comm line, const char *name, int length,
                          int first, int step)
{
    CHECK(line != MPI_COMM_NULL, "%s is MPI_COMM_NULL.", name);
    int size;
    MPI_Comm_size(line, &size);
    CHECK(size == length, "The size of %s should be %d, but is %d.", name, length, size);

    MPI_Group members;
    MPI_Group all;
    MPI_Comm_group(line, &members);
    MPI_Comm_group(team->comm, &all);
    for (int i = 0; i < length; i++) {
        int rank;
        MPI_Group_translate_ranks(members, 1, &i, all, &rank);
        CHECK(rank == first + i * step, "Rank %d of %s should be rank %d of comm, but is rank %d.",
              i, name, first + i * step, rank);
    }
    MPI_Group_free(&members);
    MPI_Group_free(&all);
}

static struct grid checked_grid(const struct team *team, int columns)
{
    check_trying("calling grid_create with columns = %d%s", columns, team->note);
    ranks_forbid(
        "messages nonblocking_collectives MPI_Cart_create MPI_Comm_create MPI_Comm_create_group",
        "Use MPI_Comm_split.");
    ranks_begin();
    const struct grid grid = grid_create(columns, team->comm);
    ranks_end();

    CHECK(grid.column >= 0 && grid.column < columns &&
              (long)grid.row * columns + grid.column == team->rank,
          "Rank %d of comm says that it is in row %d and column %d.\n"
          "Counting row after row, that is not its place.",
          team->rank, grid.row, grid.column);
    check_members(team, grid.row_comm, "row_comm", columns, team->rank - grid.column, 1);
    check_members(team, grid.column_comm, "column_comm", team->size / columns, grid.column,
                  columns);
    return grid;
}

static void shape_cases(const struct team *team)
{
    for (int columns = 1; columns <= team->size; columns++) {
        if (team->size % columns != 0)
            continue;
        struct grid grid = checked_grid(team, columns);
        check_trying("calling grid_destroy on a grid with columns = %d%s", columns, team->note);
        grid_destroy(&grid);
        CHECK(!ranks_leak(), "After grid_destroy, %s has not been freed.", ranks_leak());
    }
}

static void try_product(const struct team *team, const struct grid *grid, int columns, int input,
                        const int shape[2])
{
    const struct pieces heights = cut(shape[0], team->size / columns);
    const struct pieces widths = cut(shape[1], columns);
    const int top = heights.starts[grid->row];
    const int height = heights.counts[grid->row];
    const int left = widths.starts[grid->column];
    const int width = widths.counts[grid->column];
    double *a = part_of(input, top, height, left, width);
    double *x = grid->row == 0 ? part_of(input, -1, 1, left, width) : poisoned_doubles(width);
    double *y = grid->column == 0 ? poisoned_doubles(height) : NULL;
    keep_input("a", a, height * width, sizeof *a);
    keep_input("x in the top row", grid->row == 0 ? x : NULL, width, sizeof *x);

    check_trying(
        "calling grid_multiply on a %d by %d grid, with blocks of %s rows and %s columns%s",
        team->size / columns, columns, heights.words, widths.words, team->note);
    allow_no_adding_by_hand();
    ranks_begin();
    grid_multiply(grid, a, height, width, x, y);
    ranks_end();

    if (y)
        check_product(y, input, top, height, widths.total);
    const long doubles = (grid->row > 0 ? width : 0) + (y ? (columns - 1L) * height : 0);
    check_budget(
        2, doubles * (long)sizeof(double),
        "a piece of x if it is below the top row, and its row's sums if it is on the left");
    free(a);
    free(x);
    free(y);
}

static void product_cases(const struct team *team)
{
    static const int shapes[][2] = {{5, 7}, {1, 1}, {0, 3}, {3, 0}, {53, 41}};
    for (int columns = 1; columns <= team->size; columns++) {
        if (team->size % columns != 0)
            continue;
        /* A second grid must not disturb the first. */
        struct grid grid = checked_grid(team, columns);
        struct grid other = checked_grid(team, team->size / columns);
        for (int i = COUNT(shapes) - cases_for(team, COUNT(shapes)); i < COUNT(shapes); i++)
            try_product(team, &grid, columns, i, shapes[i]);
        grid_destroy(&other);
        if (has_random_case(team))
            try_product(team, &grid, columns, COUNT(shapes),
                        (const int[]){random_size(40), random_size(30)});
        if (has_large_case(team)) {
            try_product(team, &grid, columns, 0, (const int[]){1, 100003});
            try_product(team, &grid, columns, 1, (const int[]){100003, 1});
        }
        grid_destroy(&grid);
    }
}

TEST(grid_shape, 6, "each rank gets its row and its column, and frees them")
{
    in_both_orders(shape_cases);
}

TEST(grid_product, 9, "a product on a grid talks only along rows and columns")
{
    in_both_orders(product_cases);
}
