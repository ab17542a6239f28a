/* Cartesian communicators. The last coordinate counts fastest, and ranks are never reordered. */
#include "comms.h"

static const struct comm *find_grid(MPI_Comm handle)
{
    const struct comm *comm = comms_find(handle);
    if (!comm->grid.exists)
        FAULT("Give it the one that MPI_Cart_create made.",
              "Bad argument. %s is given a communicator that is not Cartesian.", self.call.name);
    return comm;
}

static void find_coordinates(const struct grid *grid, int rank, int *coordinates)
{
    for (int i = grid->dimensions - 1; i >= 0; i--) {
        coordinates[i] = rank % grid->sides[i];
        rank /= grid->sides[i];
    }
}

/* MPI_PROC_NULL beyond an edge that does not wrap round. */
static int rank_at(const struct grid *grid, const int *coordinates)
{
    int rank = 0;
    for (int i = 0; i < grid->dimensions; i++) {
        const int side = grid->sides[i];
        if (!grid->periodic[i] && (coordinates[i] < 0 || coordinates[i] >= side))
            return MPI_PROC_NULL;
        rank = rank * side + (coordinates[i] % side + side) % side;
    }
    return rank;
}

static void check_room(const struct grid *grid, int room)
{
    if (room < grid->dimensions)
        FAULT(NULL, "Bad argument. %s is given room for %d coordinates, but the grid has %d.",
              self.call.name, room, grid->dimensions);
}

int MPI_Cart_create(MPI_Comm comm, int ndims, const int dims[], const int periods[], int reorder,
                    MPI_Comm *cart)
{
    ENTER(COLLECTIVE);
    (void)reorder;
    const struct comm *parent = comms_find(comm);
    if (ndims < 0 || ndims > MAX_DIMENSIONS)
        FAULT(NULL, "MPI_Cart_create is given %d dimensions. The checker takes up to %d.", ndims,
              MAX_DIMENSIONS);
    struct grid grid = {.exists = true, .dimensions = ndims};
    long size = 1;
    for (int i = 0; i < ndims; i++) {
        grid.sides[i] = dims[i];
        grid.periodic[i] = periods[i] != 0;
        size *= dims[i];
        if (dims[i] < 1 || size > parent->size)
            FAULT("MPI_Dims_create chooses sides that fit.",
                  "Bad argument. With a side of %d, the grid does not fit the %d ranks.", dims[i],
                  parent->size);
    }
    struct comm *made = comms_split(parent, parent->rank < size ? 0 : MPI_UNDEFINED, 0, cart);
    if (made)
        made->grid = grid;
    return MPI_SUCCESS;
}

int MPI_Cart_sub(MPI_Comm comm, const int remain_dims[], MPI_Comm *newcomm)
{
    ENTER(COLLECTIVE);
    const struct comm *parent = find_grid(comm);
    int coordinates[MAX_DIMENSIONS] = {0};
    find_coordinates(&parent->grid, parent->rank, coordinates);
    struct grid grid = {.exists = true};
    for (int i = 0; i < parent->grid.dimensions; i++) {
        if (remain_dims[i]) {
            coordinates[i] = 0;
            grid.sides[grid.dimensions] = parent->grid.sides[i];
            grid.periodic[grid.dimensions++] = parent->grid.periodic[i];
        }
    }
    comms_split(parent, rank_at(&parent->grid, coordinates), 0, newcomm)->grid = grid;
    return MPI_SUCCESS;
}

int MPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[])
{
    ENTER(OTHER);
    const struct comm *found = find_grid(comm);
    comm_member(found, rank, "rank");
    check_room(&found->grid, maxdims);
    find_coordinates(&found->grid, rank, coords);
    return MPI_SUCCESS;
}

int MPI_Cart_rank(MPI_Comm comm, const int coords[], int *rank)
{
    ENTER(OTHER);
    *rank = rank_at(&find_grid(comm)->grid, coords);
    if (*rank == MPI_PROC_NULL)
        FAULT("MPI_Cart_shift gives MPI_PROC_NULL there instead.",
              "Bad argument. MPI_Cart_rank is given a place beyond the edge of the grid.");
    return MPI_SUCCESS;
}

int MPI_Cart_shift(MPI_Comm comm, int direction, int disp, int *rank_source, int *rank_dest)
{
    ENTER(OTHER);
    const struct comm *found = find_grid(comm);
    if (direction < 0 || direction >= found->grid.dimensions)
        FAULT(NULL,
              "Bad argument. MPI_Cart_shift is given direction %d, in a grid of %d dimensions.",
              direction, found->grid.dimensions);
    int coordinates[MAX_DIMENSIONS] = {0};
    find_coordinates(&found->grid, found->rank, coordinates);
    coordinates[direction] += disp;
    *rank_dest = rank_at(&found->grid, coordinates);
    coordinates[direction] -= 2 * disp;
    *rank_source = rank_at(&found->grid, coordinates);
    return MPI_SUCCESS;
}

int MPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[])
{
    ENTER(OTHER);
    const struct comm *found = find_grid(comm);
    check_room(&found->grid, maxdims);
    for (int i = 0; i < found->grid.dimensions; i++) {
        dims[i] = found->grid.sides[i];
        periods[i] = found->grid.periodic[i];
    }
    find_coordinates(&found->grid, found->rank, coords);
    return MPI_SUCCESS;
}

int MPI_Cartdim_get(MPI_Comm comm, int *ndims)
{
    ENTER(OTHER);
    *ndims = find_grid(comm)->grid.dimensions;
    return MPI_SUCCESS;
}

int MPI_Topo_test(MPI_Comm comm, int *status)
{
    ENTER(OTHER);
    calls_need(status, "result");
    *status = comms_find(comm)->grid.exists ? MPI_CART : MPI_UNDEFINED;
    return MPI_SUCCESS;
}
