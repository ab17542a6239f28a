/* Redistributes with one MPI_Alltoallv; each piece travels in global order. */
#include "redistribute.h"

#include <stdlib.h>

void redistribute(struct distribution from, const double *old_part, struct distribution to,
                  double *new_part, MPI_Comm comm)
{
    int rank, p = from.p;
    MPI_Comm_rank(comm, &rank);
    int64_t have = map_count(from, rank), want = map_count(to, rank);
    int *sc = calloc(5 * (size_t)p, sizeof(int));
    double *out = malloc((have + 1) * sizeof(double)), *in = malloc((want + 1) * sizeof(double));
    if (!sc || !out || !in) {
        MPI_Abort(comm, 1);
        abort();
    }
    int *ss = sc + p, *rc = ss + p, *rs = rc + p, *at = rs + p;
    for (int64_t i = 0; i < have; i++)
        sc[map_owner(to, map_global(from, rank, i))]++;
    for (int64_t i = 0; i < want; i++)
        rc[map_owner(from, map_global(to, rank, i))]++;
    for (int r = 1; r < p; r++) {
        ss[r] = ss[r - 1] + sc[r - 1];
        rs[r] = rs[r - 1] + rc[r - 1];
    }
    for (int r = 0; r < p; r++)
        at[r] = ss[r];
    for (int64_t i = 0; i < have; i++)
        out[at[map_owner(to, map_global(from, rank, i))]++] = old_part[i];
    MPI_Alltoallv(out, sc, ss, MPI_DOUBLE, in, rc, rs, MPI_DOUBLE, comm);
    for (int64_t i = 0; i < want; i++)
        new_part[i] = in[rs[map_owner(from, map_global(to, rank, i))]++];
    free(sc);
    free(out);
    free(in);
}
