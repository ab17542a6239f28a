/* Communicators, and the calls that make them. Groups are the real library's. */
#include "comms.h"

#include "checkers/mpi/ranks.h"
#include "exchange.h"
#include "generator.h"

#include <string.h>

enum {
    WORLD_CONTEXT,
    SELF_CONTEXT
};

static struct comm world;
static struct comm alone;
static struct comm **made;
static int made_count;
static int forgiven;
static int last_context;
static bool world_forbidden;

void ranks_forbid_world(bool forbids)
{
    world_forbidden = forbids;
}

void comms_begin_run(void)
{
    world_forbidden = false;
    world = (struct comm){.context = WORLD_CONTEXT, .rank = self.rank, .size = self.run.size};
    for (int i = 0; i < world.size; i++)
        world.members[i] = i;
    alone = (struct comm){.context = SELF_CONTEXT, .size = 1, .members = {self.rank}};
    last_context = last_context > SELF_CONTEXT ? last_context : SELF_CONTEXT;
}

struct comm *comms_find(MPI_Comm handle)
{
    if (handle == MPI_COMM_WORLD && world_forbidden && calls_are_watched())
        FAULT("Use the communicator that the function is given: its ranks and its size may differ.",
              "Wrong communicator. %s is given MPI_COMM_WORLD.", self.call.name);
    if (handle == MPI_COMM_WORLD || handle == MPI_COMM_SELF)
        return handle == MPI_COMM_WORLD ? &world : &alone;
    if (handle == MPI_COMM_NULL)
        FAULT("A rank gets that when it is left out of a new communicator, or has freed it.",
              "Bad argument. %s is given MPI_COMM_NULL.", self.call.name);
    const int number = handle_number(&handle, sizeof(MPI_Comm), COMM_HANDLE);
    if (number < 0 || number >= made_count || made[number]->freed)
        FAULT(NULL, "Bad argument. %s is given a communicator that was never made, or is freed.",
              self.call.name);
    return made[number];
}

int comm_member(const struct comm *comm, int rank, const char *role)
{
    if (rank < 0 || rank >= comm->size)
        FAULT(rank < 0 ? "In C, % keeps the sign: (0 - 1) % size is -1. For no rank at all, say "
                         "MPI_PROC_NULL."
                       : NULL,
              "Bad argument. The %s of %s is %d, but the communicator's ranks are 0 to %d.", role,
              self.call.name, rank, comm->size - 1);
    return comm->members[rank];
}

int comm_rank_of(const struct comm *comm, int member)
{
    int rank = 0;
    while (rank < comm->size && comm->members[rank] != member)
        rank++;
    return rank;
}

struct comm *comms_split(const struct comm *parent, int color, int key, MPI_Comm *handle)
{
    calls_need(handle, "new communicator");
    if (color < 0 && color != MPI_UNDEFINED)
        FAULT("Give 0 or more, or MPI_UNDEFINED.", "Bad argument. %s is given the colour %d.",
              self.call.name, color);
    const int own[] = {color, key, last_context};
    int all[MAX_RANKS][3] = {{0}};
    struct exchange exchange = exchange_start(parent);
    for (int i = 0; i < parent->size; i++) {
        exchange_give(&exchange, i, own, 0, 3, MPI_INT);
        exchange_take(&exchange, i, all[i], 0, 3, MPI_INT);
    }
    exchange_finish(&exchange);

    /* The members are in order of key, then of their old rank. */
    struct comm comm = {.site = self.call.site};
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
    if (color == MPI_UNDEFINED)
        return NULL;

    handle_make(handle, sizeof(MPI_Comm), COMM_HANDLE, made_count);
    made = resize_array(made, (size_t)made_count + 1, sizeof(void *));
    return made[made_count++] = memcpy(resize_array(NULL, 1, sizeof comm), &comm, sizeof comm);
}

uintptr_t comms_leak(void)
{
    for (int i = forgiven; i < made_count; i++)
        if (!made[i]->freed)
            return made[i]->site;
    return 0;
}

void comms_forgive(void)
{
    forgiven = made_count;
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
    comms_split(comms_find(comm), color, key, newcomm);
    return MPI_SUCCESS;
}

/* All ranks are on one machine. */
int MPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm)
{
    ENTER(COLLECTIVE);
    (void)info;
    comms_split(comms_find(comm), split_type == MPI_UNDEFINED ? MPI_UNDEFINED : 0, key, newcomm);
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
    comms_split(parent, 0, 0, newcomm)->grid = parent->grid;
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
    struct comm meeting = {0};
    MPI_Group all;
    PMPI_Group_rank(group, &meeting.rank);
    PMPI_Group_size(group, &meeting.size);
    PMPI_Comm_group(MPI_COMM_WORLD, &all);
    for (int i = 0; i < meeting.size; i++) {
        PMPI_Group_translate_ranks(group, 1, &i, all, &meeting.members[i]);
        digest = generator_mix(digest + 1 + (uint64_t)meeting.members[i]);
    }
    meeting.context = -1 - (int)(digest & INT32_MAX);
    *newcomm = MPI_COMM_NULL;
    if (meeting.rank != MPI_UNDEFINED)
        comms_split(&meeting, 0, 0, newcomm);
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
    comms_split(comms_find(comm), color, rank, newcomm);
    return PMPI_Group_free(&all);
}
