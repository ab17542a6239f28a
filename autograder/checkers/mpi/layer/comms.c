/* The table of communicators. */
#include "comms.h"

#include "checkers/mpi/ranks.h"

#include <string.h>

static struct comm world;
static struct comm alone;
static struct comm **made;
static int made_count;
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
}

struct comm *comms_find(MPI_Comm handle)
{
    if (handle == MPI_COMM_WORLD && world_forbidden && self.is_watched)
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

struct comm *comms_add(const struct comm *comm, MPI_Comm *handle)
{
    handle_make(handle, sizeof(MPI_Comm), COMM_HANDLE, made_count);
    made = resize_array(made, (size_t)made_count + 1, sizeof(void *));
    return made[made_count++] = memcpy(resize_array(NULL, 1, sizeof *comm), comm, sizeof *comm);
}

uintptr_t comms_leak(void)
{
    for (int i = 0; i < made_count; i++)
        if (!made[i]->freed && made[i]->section == self.section)
            return made[i]->site;
    return 0;
}
