/* Halves by recursion, nearest partner first. Of the first ranks, each even one hands its vector
 * to the odd one after it. */
#include "allreduce.h"

struct team {
    MPI_Comm comm;
    int members; /* A power of two. */
    int pairs;   /* How many of them stand for two ranks. */
    int me;
};

static void halve(const struct team *team, float *values, float *scratch, int n, int bit)
{
    if (bit == team->members)
        return;
    const int other = team->me ^ bit;
    const int partner = other < team->pairs ? 2 * other + 1 : other + team->pairs;
    const int upper = team->me & bit;
    const int kept = upper ? n - n / 2 : n / 2;
    float *keep = upper ? values + n / 2 : values;
    float *give = upper ? values : values + n / 2;

    MPI_Sendrecv(give, n - kept, MPI_FLOAT, partner, 0, scratch, kept, MPI_FLOAT, partner, 0,
                 team->comm, MPI_STATUS_IGNORE);
    for (int i = 0; i < kept; i++)
        keep[i] += scratch[i];
    halve(team, keep, scratch, kept, 2 * bit);
    MPI_Sendrecv(keep, kept, MPI_FLOAT, partner, 0, give, n - kept, MPI_FLOAT, partner, 0,
                 team->comm, MPI_STATUS_IGNORE);
}

void allreduce_halving(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    struct team team = {.comm = comm, .members = size};
    while (team.members & (team.members - 1))
        team.members--;
    team.pairs = size - team.members;

    if (rank >= 2 * team.pairs) {
        team.me = rank - team.pairs;
        halve(&team, values, scratch, n, 1);
    } else if (rank % 2 == 0) {
        MPI_Ssend(values, n, MPI_FLOAT, rank + 1, 0, comm);
        MPI_Recv(values, n, MPI_FLOAT, rank + 1, 0, comm, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(scratch, n, MPI_FLOAT, rank - 1, 0, comm, MPI_STATUS_IGNORE);
        for (int i = 0; i < n; i++)
            values[i] += scratch[i];
        team.me = rank / 2;
        halve(&team, values, scratch, n, 1);
        MPI_Ssend(values, n, MPI_FLOAT, rank - 1, 0, comm);
    }
}
