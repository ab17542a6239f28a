/* Filling in a status. */
#ifndef LABKIT_MPI_STATUSES_H
#define LABKIT_MPI_STATUSES_H

#include "buffers.h"
#include "comms.h"

/* delivery is NULL for a peer of MPI_PROC_NULL, and comm is NULL if there was no message. status
 * may be NULL. */
static inline void status_set(MPI_Status *status, const struct delivery *delivery,
                              const struct comm *comm)
{
    if (!status)
        return;
    status->MPI_SOURCE = !delivery ? MPI_PROC_NULL
                         : comm    ? group_rank_of(&comm->group, delivery->source)
                                   : MPI_ANY_SOURCE;
    status->MPI_TAG = delivery && comm ? delivery->tag : MPI_ANY_TAG;
    status->MPI_ERROR = MPI_SUCCESS;
    PMPI_Status_set_elements(status, MPI_BYTE, delivery && comm ? (int)delivery->bytes : 0);
    PMPI_Status_set_cancelled(status, delivery && delivery->cancelled);
}

/* Checks that there is room for `count`, and returns NULL if none is wanted. Open MPI's
 * MPI_STATUS_IGNORE is a null pointer, but MPICH stops at one. */
static inline MPI_Status *statuses_wanted(MPI_Status *statuses, int count)
{
    if (statuses == MPI_STATUS_IGNORE || count <= 0)
        return NULL;
    calls_need(statuses, "status, instead of MPI_STATUS_IGNORE");
    buffers_check_array(statuses, count, sizeof *statuses, "statuses", true);
    return statuses;
}

#endif
