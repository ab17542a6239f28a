/* One scatter or gather, with its result and its cost checked. */
#ifndef TRANSFERS_H
#define TRANSFERS_H

#include "arrays.h"
#include "transfer.h"

enum direction {
    SCATTER,
    GATHER
};

/* Nothing comes between the calls, so a fast rank may start the second while others are in the
 * first. */
static inline void expect_transfer(enum direction direction, struct distribution line, int root,
                                   MPI_Comm comm, int calls, bool counts_cost)
{
    const int rank = rank_in(comm);
    need_maps(line);
    check_trying("%s %s%s,\n      with root %d (`whole` is NULL on every other rank),\n      %s",
                 direction == SCATTER ? "scattering" : "gathering", line_words(line).text,
                 calls_words(calls), root, comm_words(comm, line.p));
    struct array wholes[MAX_CALLS];
    struct array parts[MAX_CALLS];
    for (int call = 0; call < calls; call++) {
        wholes[call] = poisoned_elements(call ? "The second call's whole" : "whole",
                                         rank == root ? line.n : 0);
        parts[call] = poisoned_part(call ? "The second call's part" : "part", line, rank);
        fill(direction == SCATTER ? wholes[call] : parts[call], call);
    }

    begin_case(comm);
    for (int call = 0; call < calls && comm != MPI_COMM_NULL; call++) {
        if (direction == SCATTER)
            scatter(line, wholes[call].values, parts[call].values, root, comm);
        else
            gather(line, parts[call].values, wholes[call].values, root, comm);
    }
    ranks_end();

    for (int call = 0; call < calls; call++) {
        expect_filled_and_free(wholes[call], call);
        expect_filled_and_free(parts[call], call);
    }
    if (counts_cost)
        expect_direct(line.n - map_count(line, root), line.p - 1);
    else
        ranks_traffic(); /* No rank starts the next case while another may yet fail this one. */
}

#endif
