/* Task 5: the grid, and a sweep of its blocks. */
#include "sweeps.h"

TASK(5);
CHECKER(mpi);

enum {
    BLOCK_ROUNDS = 8
};

struct grid {
    int shape[2];
    int place[2];
};

/* Checks the student's communicator, and says where this rank is in it. */
static void read_grid(MPI_Comm comm, struct grid *grid)
{
    CHECK(comm != MPI_COMM_NULL, "It returns MPI_COMM_NULL.");
    int kind;
    MPI_Topo_test(comm, &kind);
    CHECK(kind == MPI_CART, "The communicator is not Cartesian.");
    int dimensions;
    MPI_Cartdim_get(comm, &dimensions);
    CHECK(dimensions == 2, "The grid should have 2 dimensions, but has %d.", dimensions);
    int shape[2];
    int wraps[2];
    MPI_Cart_get(comm, 2, shape, wraps, grid->place);
    CHECK(shape[0] == grid->shape[0] && shape[1] == grid->shape[1],
          "The grid should be %d by %d, but is %d by %d.", grid->shape[0], grid->shape[1], shape[0],
          shape[1]);
    CHECK(!wraps[0] && !wraps[1], "The grid wraps around, but the plate has edges.");
}

/* With ALL_THREE on 9 ranks, N is 9, and the middle rank's limit is 4N/sqrt(9) = 12 values. */
static void try_blocks(struct trial *trial, const struct grid *grid, enum spacing heights,
                       enum spacing widths)
{
    const int rows = total_of(heights, grid->shape[0]);
    const int columns = total_of(widths, grid->shape[1]);
    check_trying("calling sweep_blocks on a plate of %d by %d, with a grid of %d by %d ranks%s",
                 rows, columns, grid->shape[0], grid->shape[1], comm_note(trial));
    trial_open(trial, rows, columns, span_at(heights, grid->place[0]),
               span_at(widths, grid->place[1]));
    for (enum colour colour = RED; colour <= BLACK; colour++) {
        try_sweep(trial, sweep_blocks, colour, BLOCK_ROUNDS);
        CHECK(!takes_part(trial) || grid->shape[1] == 1 || heights == ALL_ONE ||
                  ranks_calls("MPI_Type_commit") > 0,
              "The result is right, but it commits no datatype. Let MPI pick out the column.");
    }
    trial_close(trial);
}

static void block_cases(struct trial *trial)
{
    struct grid grid = {.shape = {0, 0}};
    MPI_Dims_create(trial->p, 2, grid.shape);
    struct trial on_grid = *trial;
    check_trying("calling grid_create with p = %d%s", trial->p, comm_note(trial));
    ranks_forbid("", "");
    ranks_forbid_world(!trial->is_world);

    ranks_begin();
    if (takes_part(trial))
        on_grid.comm = grid_create(trial->comm);
    ranks_end();

    if (takes_part(trial))
        read_grid(on_grid.comm, &grid);
    forbid_collectives();
    static const enum spacing cases[][2] = {
        {ALL_THREE, ALL_THREE}, {UNEVEN, UNEVEN}, {ALL_ONE, UNEVEN}, {UNEVEN, ALL_ONE}};
    for (int i = 0; i < (trial->p == LARGE_WORLD ? 1 : COUNT(cases)); i++)
        try_blocks(&on_grid, &grid, cases[i][0], cases[i][1]);
    if (trial->is_world && trial->p == 4 && ranks_is_first_order())
        try_blocks(&on_grid, &grid, ONE_TALL, ALL_ONE);
    if (takes_part(trial))
        MPI_Comm_free(&on_grid.comm);
}

TEST(blocks_sweep, 0, "a sweep of blocks is right, and an inner rank sends 4N/sqrt(P) values")
{
    ranks_add_world(9);
    on_each_communicator(block_cases);
}
