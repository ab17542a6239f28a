/* The layer's groups. The real library does not know of the ranks. */
#ifndef LABKIT_MPI_GROUPS_H
#define LABKIT_MPI_GROUPS_H

#include "handles.h"

struct group {
    int size;
    int members[MAX_WORLD]; /* Their ranks in the world. */
};

/* It is a fault if the handle is not that of a live group. */
const struct group *groups_find(MPI_Group handle);

/* Keeps a copy of a new group, and returns MPI_SUCCESS. */
int groups_add(const struct group *group, MPI_Group *handle);

/* MPI_UNDEFINED if that rank of the world is not in it. */
int group_rank_of(const struct group *group, int member);

/* MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL. */
int groups_compare(const struct group *one, const struct group *other);

#endif
