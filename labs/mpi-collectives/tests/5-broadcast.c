/* Task 5: the broadcast's result, and then its rounds. */
#include "broadcast.h"

#include "cases.h"

TASK(5);
CHECKER(mpi);

struct payload {
    const char *name;
    MPI_Datatype type;
    int count;
    int item_size;
    bool has_gaps; /* Every second int of an item is not part of the type. */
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

static void check_arrived(const struct team *team, const unsigned char *buffer, int root, int bytes,
                          bool has_gaps)
{
    for (int i = 0; i < bytes; i++) {
        const int sent = byte_from(root, bytes, i);
        if (has_gaps && i / sizeof(int) % 2 == 1)
            CHECK(
                buffer[i] == (team->rank == root ? sent : sent ^ 0x55),
                "Byte %d of the buffer lies in a gap of the type, and should stay as it was.\n"
                "An item need not be one run of bytes, so give count and type to MPI as they are.",
                i);
        else
            CHECK(buffer[i] == sent,
                  "The data from root %d is not in the buffer: byte %d of %d should be %d, but is "
                  "%d.",
                  root, i, bytes, sent, buffer[i]);
    }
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
    check_arrived(team, buffer, root, bytes, payload.has_gaps);
    CHECK(!ranks_leak(), "The data arrives, but %s is never freed.", ranks_leak());
    free(buffer);
}

static void try_in_a_row(const struct team *team)
{
    const int count = 3;
    const int bytes = count * (int)sizeof(int);
    const int size = team->size;
    unsigned char *buffers[LARGE_WORLD];
    for (int root = 0; root < size; root++)
        buffers[root] = buffer_for(team, root, bytes);
    check_trying("broadcasting from each root in turn, with no pause between%s", team->note);
    ranks_begin();
    for (int root = 0; root < size; root++)
        broadcast(buffers[root], count, MPI_INT, root, team->comm);
    ranks_end();
    for (int root = 0; root < size; root++) {
        check_arrived(team, buffers[root], root, bytes, false);
        free(buffers[root]);
    }
}

static void try_roots(const struct team *team, int first, struct payload payload,
                      void (*then)(const struct team *, long))
{
    for (int root = first; root < team->size; root = next_root(team, root)) {
        try_broadcast(team, root, payload);
        if (then)
            then(team, (long)payload.count * payload.item_size / (payload.has_gaps ? 2 : 1));
    }
}

static struct payload ints(int count)
{
    return (struct payload){"MPI_INT", MPI_INT, count, sizeof(int), false};
}

/* Three ints, each with a gap after it. The caller frees its type. */
static struct payload with_gaps(int count)
{
    struct payload payload = {"a derived type that has gaps", MPI_DATATYPE_NULL, count,
                              6 * sizeof(int), true};
    MPI_Datatype vector;
    MPI_Type_vector(3, 1, 2, MPI_INT, &vector);
    MPI_Type_create_resized(vector, 0, payload.item_size, &payload.type);
    MPI_Type_commit(&payload.type);
    MPI_Type_free(&vector);
    return payload;
}

static void for_each_payload(const struct team *team, void (*then)(const struct team *, long))
{
    const struct payload payloads[] = {ints(1),
                                       {"MPI_CHAR", MPI_CHAR, 5, 1, false},
                                       ints(0),
                                       {"MPI_DOUBLE", MPI_DOUBLE, 1031, sizeof(double), false}};
    for (int i = 0; i < cases_for(team, COUNT(payloads)); i++)
        try_roots(team, 0, payloads[i], then);
    if (has_random_case(team))
        try_roots(team, 0, ints(random_size(200)), then);

    struct payload gapped = with_gaps(5);
    try_roots(team, team->size - 1, gapped, then);
    MPI_Type_free(&gapped.type);

    /* On four ranks, one that has received the data passes it on. */
    if (team->comm == MPI_COMM_WORLD && team->size == 4 && ranks_is_first_order())
        try_roots(team, team->size - 1, ints(100003), then);
}

static void check_cost(const struct team *team, long bytes)
{
    const int fewest_rounds = (int)ceil(log2(team->size));
    const struct ranks_traffic *traffic = ranks_traffic();
    CHECK(
        traffic->rounds <= fewest_rounds,
        "The data arrives, but takes %ld rounds, and %d ranks need only %d. Who sends to whom:\n%s",
        traffic->rounds, team->size, fewest_rounds, traffic->picture);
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
