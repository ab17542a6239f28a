/* The calls on communicators, Cartesian ones too. Groups are the real library's. */
#include "exchange.h"
#include "generator.h"

/* What MPI_Comm_split does. Returns the new communicator, or NULL if this rank gets none. */
static struct comm *split(const struct comm *parent, int color, int key, MPI_Comm *handle)
{
    static int last_context = SELF_CONTEXT;
    calls_need(handle, "new communicator");
    if (color < 0 && color != MPI_UNDEFINED)
        FAULT("Give 0 or more, or MPI_UNDEFINED.", "Bad argument. %s is given the colour %d.",
              self.call.name, color);
    const int own[] = {color, key, last_context};
    int all[MAX_RANKS][3] = {{0}};
    struct exchange exchange = exchange_start(parent);
    for (int i = 0; i < parent->size; i++) {
        exchange_add(&exchange, i, buffer_open(own, 0, 3, MPI_INT, false));
        exchange_add(&exchange, i, buffer_open(all[i], 0, 3, MPI_INT, true));
    }
    exchange_finish(&exchange);

    /* The members are in order of key, then of their old rank. */
    struct comm comm = {.site = self.call.site, .section = self.section};
    for (int i = 0; i < parent->size; i++) {
        last_context = all[i][2] > last_context ? all[i][2] : last_context;
        if (all[i][0] != color)
            continue;
        int place = 0;
        for (int k = 0; k < parent->size; k++)
            place +=
                all[k][0] == color && (all[k][1] < all[i][1] || (all[k][1] == all[i][1] && k < i));
        comm.members[place] = parent->members[i];
        comm.size++;
    }
    comm.context = ++last_context;
    comm.rank = comm_rank_of(&comm, self.rank);
    *handle = MPI_COMM_NULL;
    return color == MPI_UNDEFINED ? NULL : comms_add(&comm, handle);
}

int MPI_Comm_rank(MPI_Comm comm, int *rank)
{
    ENTER(OTHER);
    calls_need(rank, "result");
    *rank = comms_find(comm)->rank;
    return MPI_SUCCESS;
}

int MPI_Comm_size(MPI_Comm comm, int *size)
{
    ENTER(OTHER);
    calls_need(size, "result");
    *size = comms_find(comm)->size;
    return MPI_SUCCESS;
}

int MPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm)
{
    ENTER(COLLECTIVE);
    split(comms_find(comm), color, key, newcomm);
    return MPI_SUCCESS;
}

/* All ranks are on one machine. */
int MPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm)
{
    ENTER(COLLECTIVE);
    (void)info;
    split(comms_find(comm), split_type == MPI_UNDEFINED ? MPI_UNDEFINED : 0, key, newcomm);
    return MPI_SUCCESS;
}

int MPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result)
{
    ENTER(OTHER);
    calls_need(result, "result");
    const struct comm *one = comms_find(comm1);
    const struct comm *other = comms_find(comm2);
    *result = one == other ? MPI_IDENT : one->size == other->size ? MPI_CONGRUENT : MPI_UNEQUAL;
    for (int i = 0; i < one->size && *result != MPI_UNEQUAL; i++) {
        const int rank = comm_rank_of(other, one->members[i]);
        if (rank != i || rank == other->size)
            *result = rank < other->size ? MPI_SIMILAR : MPI_UNEQUAL;
    }
    return MPI_SUCCESS;
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm)
{
    ENTER(COLLECTIVE);
    const struct comm *parent = comms_find(comm);
    split(parent, 0, 0, newcomm)->grid = parent->grid;
    return MPI_SUCCESS;
}

int MPI_Comm_free(MPI_Comm *comm)
{
    ENTER(OTHER);
    calls_need(comm, "communicator");
    struct comm *found = comms_find(*comm);
    if (!found->site)
        FAULT(NULL, "Bad argument. MPI_COMM_WORLD and MPI_COMM_SELF cannot be freed.");
    found->freed = true;
    *comm = MPI_COMM_NULL;
    return MPI_SUCCESS;
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group *group)
{
    ENTER(OTHER);
    const struct comm *found = comms_find(comm);
    MPI_Group all;
    PMPI_Comm_group(MPI_COMM_WORLD, &all);
    PMPI_Group_incl(all, found->size, found->members, group);
    return PMPI_Group_free(&all);
}

/* Only the group's members take part. They meet in a context that no communicator has. */
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm)
{
    ENTER(COLLECTIVE);
    calls_need(newcomm, "new communicator");
    uint64_t digest = generator_mix((uint64_t)comms_find(comm)->context << 32 | (uint32_t)tag);
    struct comm temporary = {0};
    MPI_Group all;
    PMPI_Group_rank(group, &temporary.rank);
    PMPI_Group_size(group, &temporary.size);
    PMPI_Comm_group(MPI_COMM_WORLD, &all);
    for (int i = 0; i < temporary.size; i++) {
        PMPI_Group_translate_ranks(group, 1, &i, all, &temporary.members[i]);
        digest = generator_mix(digest + 1 + (uint64_t)temporary.members[i]);
    }
    temporary.context = -1 - (int)(digest & INT32_MAX);
    *newcomm = MPI_COMM_NULL;
    if (temporary.rank != MPI_UNDEFINED)
        split(&temporary, 0, 0, newcomm);
    return PMPI_Group_free(&all);
}

/* Groups that are given together are equal or disjoint, so the first member tells them apart. */
int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm)
{
    ENTER(COLLECTIVE);
    int rank;
    int color = MPI_UNDEFINED;
    MPI_Group all;
    PMPI_Group_rank(group, &rank);
    PMPI_Comm_group(MPI_COMM_WORLD, &all);
    if (rank != MPI_UNDEFINED)
        PMPI_Group_translate_ranks(group, 1, &(int){0}, all, &color);
    split(comms_find(comm), color, rank, newcomm);
    return PMPI_Group_free(&all);
}

static const struct comm *find_grid(MPI_Comm handle)
{
    const struct comm *comm = comms_find(handle);
    if (!comm->grid.exists)
        FAULT("Give it the one that MPI_Cart_create made.",
              "Bad argument. %s is given a communicator that is not Cartesian.", self.call.name);
    return comm;
}

/* The last coordinate counts fastest, and ranks are never reordered. */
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
    struct comm *made = split(parent, parent->rank < size ? 0 : MPI_UNDEFINED, 0, cart);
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
    split(parent, rank_at(&parent->grid, coordinates), 0, newcomm)->grid = grid;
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
