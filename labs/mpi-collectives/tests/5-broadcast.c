/* Task 5: the broadcast's result, and then its rounds. */
#include "broadcast.h"

#include "cases.h"

TASK(5);
CHECKER(mpi);

struct payload {
    int count;
    MPI_Datatype type;
    int item_size;
    const char *name;
};

static unsigned char byte_from(int root, int bytes, int index)
{
    struct generator numbers = numbers_for(root, bytes, index);
    return (unsigned char)generator_next(&numbers);
}

/* The root's data on the root, and something else in every byte elsewhere. */
static unsigned char *buffer_for(const struct team *team, int root, int bytes)
{
    unsigned char *buffer = allocate(bytes, 1);
    for (int i = 0; i < bytes; i++)
        buffer[i] = byte_from(root, bytes, i) ^ (team->rank == root ? 0 : 0x55);
    return buffer;
}

static void check_arrived(const unsigned char *buffer, int root, int bytes)
{
    for (int i = 0; i < bytes; i++)
        CHECK(buffer[i] == byte_from(root, bytes, i),
              "The data from root %d is not in the buffer: byte %d of %d should be %d, but is %d.",
              root, i, bytes, byte_from(root, bytes, i), buffer[i]);
}

static void try_broadcast(const struct team *team, int root, struct payload payload)
{
    const int bytes = payload.count * payload.item_size;
    unsigned char *buffer = buffer_for(team, root, bytes);
    check_trying("broadcasting %d of %s from root %d%s", payload.count, payload.name, root,
                 team->note);
    ranks_begin();
    broadcast(buffer, payload.count, payload.type, root, team->comm);
    ranks_end();
    check_arrived(buffer, root, bytes);
    CHECK(!ranks_leak(), "The data arrives, but %s is never freed.", ranks_leak());
    free(buffer);
}

static void try_in_a_row(const struct team *team)
{
    const int count = 3;
    const int bytes = count * (int)sizeof(int);
    const int size = team->size;
    unsigned char *buffers[RANKS_IN_TESTS];
    for (int root = 0; root < size; root++)
        buffers[root] = buffer_for(team, root, bytes);
    check_trying("broadcasting from each root in turn, with no pause between%s", team->note);
    ranks_begin();
    for (int root = 0; root < size; root++)
        broadcast(buffers[root], count, MPI_INT, root, team->comm);
    ranks_end();
    for (int root = 0; root < size; root++) {
        check_arrived(buffers[root], root, bytes);
        free(buffers[root]);
    }
}

static void for_each_payload(const struct team *team, void (*then)(const struct team *, long))
{
    const struct payload payloads[] = {{1, MPI_INT, sizeof(int), "MPI_INT"},
                                       {5, MPI_CHAR, 1, "MPI_CHAR"},
                                       {0, MPI_INT, sizeof(int), "MPI_INT"},
                                       {1031, MPI_DOUBLE, sizeof(double), "MPI_DOUBLE"},
                                       {random_size(200), MPI_INT, sizeof(int), "MPI_INT"}};
    const int count = has_random_case(team) ? COUNT(payloads) : COUNT(payloads) - 1;
    for (int i = 0; i < count; i++) {
        for (int root = 0; root < team->size; root++) {
            try_broadcast(team, root, payloads[i]);
            if (then)
                then(team, (long)payloads[i].count * payloads[i].item_size);
        }
    }
}

static void check_cost(const struct team *team, long bytes)
{
    static const int fewest_rounds[RANKS_IN_TESTS + 1] = {0, 0, 1, 2, 2, 3, 3, 3, 3};
    const struct ranks_traffic *traffic = ranks_traffic();
    CHECK(
        traffic->rounds <= fewest_rounds[team->size],
        "The data arrives, but takes %ld rounds, and %d ranks need only %d. Who sends to whom:\n%s",
        traffic->rounds, team->size, fewest_rounds[team->size], traffic->picture);
    const long received = traffic->of[ranks_rank()].bytes_received;
    CHECK(received <= bytes, "This rank receives %ld bytes, but the data is only %ld:\n%s",
          received, bytes, traffic->picture);
}

static void arrival_cases(const struct team *team)
{
    for_each_payload(team, NULL);
    try_in_a_row(team);
}

static void round_cases(const struct team *team)
{
    try_in_a_row(team); /* Few rounds earn nothing if the wrong data arrives. */
    for_each_payload(team, check_cost);
}

static void allow_only_messages(void)
{
    ranks_forbid("collectives", "Build this broadcast from sends and receives.");
}

TEST(broadcast_arrives, 8, "the data reaches every rank from any root, time after time")
{
    allow_only_messages();
    in_both_orders(arrival_cases);
}

TEST(broadcast_rounds, 17, "a correct broadcast takes ceil(log2 p) rounds, for any root and p")
{
    allow_only_messages();
    in_both_orders(round_cases);
}
