/* The table of groups, and the calls on them. */
#include "groups.h"

#include "buffers.h"

#include <stdlib.h>
#include <string.h>

static struct group **made; /* NULL where one is freed. */
static int made_count;

const struct group *groups_find(MPI_Group handle)
{
    static const struct group empty;
    if (handle == MPI_GROUP_EMPTY)
        return &empty;
    const int number = handle_number(&handle, sizeof(MPI_Group), GROUP_HANDLE);
    if (number < 0 || number >= made_count || !made[number])
        FAULT(NULL, "Bad argument. %s is given a group that was never made, or is freed.",
              self.call.name);
    return made[number];
}

int groups_add(const struct group *group, MPI_Group *handle)
{
    calls_need(handle, "new group");
    *handle = MPI_GROUP_EMPTY;
    if (group->size == 0)
        return MPI_SUCCESS;
    handle_make(handle, sizeof(MPI_Group), GROUP_HANDLE, made_count);
    handles_add("group", handle, sizeof(MPI_Group));
    made = resize_array(made, (size_t)made_count + 1, sizeof(void *));
    made[made_count++] = memcpy(resize_array(NULL, 1, sizeof *group), group, sizeof *group);
    return MPI_SUCCESS;
}

int group_rank_of(const struct group *group, int member)
{
    for (int rank = 0; rank < group->size; rank++)
        if (group->members[rank] == member)
            return rank;
    return MPI_UNDEFINED;
}

int groups_compare(const struct group *one, const struct group *other)
{
    int result = one->size == other->size ? MPI_IDENT : MPI_UNEQUAL;
    for (int i = 0; i < one->size && result != MPI_UNEQUAL; i++) {
        const int rank = group_rank_of(other, one->members[i]);
        if (rank != i)
            result = rank == MPI_UNDEFINED ? MPI_UNEQUAL : MPI_SIMILAR;
    }
    return result;
}

static int member_at(const struct group *group, long rank)
{
    if (rank < 0 || rank >= group->size)
        FAULT(NULL, "Bad argument. %s is given rank %ld of a group of %d.", self.call.name, rank,
              group->size);
    return group->members[rank];
}

static void pick(struct group *picked, const struct group *group, long rank)
{
    const int member = member_at(group, rank);
    if (group_rank_of(picked, member) != MPI_UNDEFINED)
        FAULT(NULL, "Bad argument. %s is given rank %ld twice.", self.call.name, rank);
    picked->members[picked->size++] = member;
}

static struct group pick_ranks(MPI_Group handle, int count, const int *ranks)
{
    struct group picked = {0};
    buffers_check_array(ranks, count, sizeof *ranks, "ranks", false);
    for (int i = 0; i < count; i++)
        pick(&picked, groups_find(handle), ranks[i]);
    return picked;
}

/* A range is a first rank, a last one and a stride. */
static struct group pick_ranges(MPI_Group handle, int count, int ranges[][3])
{
    struct group picked = {0};
    buffers_check_array(ranges, count, sizeof *ranges, "ranges", false);
    for (int i = 0; i < count; i++) {
        const int last = ranges[i][1];
        const int stride = ranges[i][2];
        for (long rank = ranges[i][0]; stride < 0 ? rank >= last : rank <= last; rank += stride)
            pick(&picked, groups_find(handle), rank);
    }
    return picked;
}

/* Makes `start`, followed by those members of `from` that are in `other`, or else are not. */
static int add_filtered(struct group start, MPI_Group from, struct group other, bool are_in,
                        MPI_Group *handle)
{
    const struct group *group = groups_find(from);
    for (int i = 0; i < group->size; i++)
        if ((group_rank_of(&other, group->members[i]) != MPI_UNDEFINED) == are_in)
            start.members[start.size++] = group->members[i];
    return groups_add(&start, handle);
}

int MPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup)
{
    ENTER(OTHER);
    const struct group picked = pick_ranks(group, n, ranks);
    return groups_add(&picked, newgroup);
}

int MPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup)
{
    ENTER(OTHER);
    return add_filtered((struct group){0}, group, pick_ranks(group, n, ranks), false, newgroup);
}

int MPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup)
{
    ENTER(OTHER);
    const struct group picked = pick_ranges(group, n, ranges);
    return groups_add(&picked, newgroup);
}

int MPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup)
{
    ENTER(OTHER);
    return add_filtered((struct group){0}, group, pick_ranges(group, n, ranges), false, newgroup);
}

int MPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup)
{
    ENTER(OTHER);
    return add_filtered(*groups_find(group1), group2, *groups_find(group1), false, newgroup);
}

int MPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup)
{
    ENTER(OTHER);
    return add_filtered((struct group){0}, group1, *groups_find(group2), true, newgroup);
}

int MPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup)
{
    ENTER(OTHER);
    return add_filtered((struct group){0}, group1, *groups_find(group2), false, newgroup);
}

int MPI_Group_size(MPI_Group group, int *size)
{
    ENTER(OTHER);
    calls_need(size, "result");
    *size = groups_find(group)->size;
    return MPI_SUCCESS;
}

int MPI_Group_rank(MPI_Group group, int *rank)
{
    ENTER(OTHER);
    calls_need(rank, "result");
    *rank = group_rank_of(groups_find(group), self.rank);
    return MPI_SUCCESS;
}

int MPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2,
                              int ranks2[])
{
    ENTER(OTHER);
    buffers_check_array(ranks1, n, sizeof *ranks1, "ranks", false);
    buffers_check_array(ranks2, n, sizeof *ranks2, "results", true);
    for (int i = 0; i < n; i++)
        ranks2[i] =
            ranks1[i] == MPI_PROC_NULL
                ? MPI_PROC_NULL
                : group_rank_of(groups_find(group2), member_at(groups_find(group1), ranks1[i]));
    return MPI_SUCCESS;
}

int MPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result)
{
    ENTER(OTHER);
    calls_need(result, "result");
    *result = groups_compare(groups_find(group1), groups_find(group2));
    return MPI_SUCCESS;
}

int MPI_Group_free(MPI_Group *group)
{
    ENTER(OTHER);
    calls_need(group, "group");
    if (groups_find(*group)->size > 0) {
        const int number = handle_number(group, sizeof(MPI_Group), GROUP_HANDLE);
        free(made[number]);
        made[number] = NULL;
        handles_remove(group, sizeof(MPI_Group));
    }
    *group = MPI_GROUP_NULL;
    return MPI_SUCCESS;
}
