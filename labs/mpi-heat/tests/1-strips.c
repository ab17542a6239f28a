/* Task 1: cutting the plate, and gathering it. */
#define LARGE_WORLD 67

#include "trial.h"

TASK(1);
CHECKER(mpi);

static void try_cut(int n, int pieces)
{
    check_trying("cutting %d rows into %d pieces", n, pieces);
    int next = 0;
    int shortest = n;
    int longest = 0;
    for (int piece = 0; piece < pieces; piece++) {
        const struct span span = cut(n, pieces, piece);
        CHECK(span.first == next, "Piece %d should start at row %d, %s, but starts at %d.", piece,
              next, piece == 0 ? "the top" : "just after the one before", span.first);
        CHECK(span.count >= 1 && span.count <= n - next,
              "Piece %d has %d rows. It needs 1 or more, and %d are left.", piece, span.count,
              n - next);
        next += span.count;
        shortest = span.count < shortest ? span.count : shortest;
        longest = span.count > longest ? span.count : longest;
    }
    CHECK(next == n, "The pieces cover only %d of the %d rows. Who gets the remainder?", next, n);
    CHECK(longest - shortest <= 1,
          "One piece has %d rows and another %d, but they may differ by at most 1.\n"
          "In every sweep, the other ranks would wait for the one with most.",
          longest, shortest);
}

/* There are too many pieces to look at all, so it takes each thousandth, counting from the last. */
static void try_many_pieces(int n, int pieces)
{
    check_trying("cutting %d rows into %d pieces", n, pieces);
    for (int piece = pieces - 1; piece >= 0; piece -= 1000) {
        const struct span span = cut(n, pieces, piece);
        const int next = piece + 1 < pieces ? cut(n, pieces, piece + 1).first : n;
        CHECK(span.count == n / pieces || span.count == divide_up(n, pieces),
              "Piece %d has %d rows. In an even cut, each has %d or %ld.", piece, span.count,
              n / pieces, divide_up(n, pieces));
        CHECK(span.first == next - span.count,
              "Piece %d has %d rows from row %d, but should end just before row %d.", piece,
              span.count, span.first, next);
    }
}

TEST(cut_evenly, 10, "the strips cover the plate, and their heights differ by at most 1")
{
    if (ranks_size() > 1)
        return;
    for (int n = 1; n <= 40; n++)
        for (int pieces = 1; pieces <= n; pieces++)
            try_cut(n, pieces);
    try_cut(30000, 1);
    try_cut(30000, 7);
    try_many_pieces(30000, 30000);
    try_many_pieces(30000, 17389);
    struct generator numbers = {check_seed()};
    for (int i = 0; i < 10; i++)
        try_cut(30000 - (int)generator_below(&numbers, 20000),
                1 + (int)generator_below(&numbers, 1000));
}

static void check_gather_cost(const struct trial *trial, int root)
{
    const struct rank_traffic *own = &ranks_traffic()->of[ranks_rank()];
    const long calls = own->messages_sent + own->collectives;
    const long bytes = own->bytes_sent + own->collective_bytes_sent;
    const long limit = (long)sizeof(double) * trial->part.rows.count * row_stride(&trial->part) +
                       16L * (trial->p - 1);
    CHECK(trial->rank == root || calls <= 4,
          "The result is right, but this rank makes %ld sends and collective calls, and the limit "
          "is 4.\nWith their frame cells, a strip's rows lie side by side in memory.",
          calls);
    CHECK(bytes <= limit,
          "The result is right, but this rank sends %ld bytes, and the limit is %ld.\n"
          "Send each row once, straight to the root.",
          bytes, limit);
    check_nothing_leaks();
}

/* A copy of the plate with its frame, and garbage inside. */
static struct part frame_of(const struct part *whole)
{
    struct part copy = part_of(whole, whole->rows, whole->columns);
    for (int row = 0; row < copy.rows.count; row++)
        for (int column = 0; column < copy.columns.count; column++)
            *cell(&copy, row, column) = NAN;
    return copy;
}

static void try_gather(struct trial *trial, enum spacing heights, int columns)
{
    const int roots[] = {[ALL_THREE] = 0,
                         [ALL_ONE] = trial->p - 1,
                         [UNEVEN] = trial->p / 2,
                         [RANDOM] = columns % trial->p,
                         [ONE_TALL] = 0};
    const int root = trial->p == LARGE_WORLD ? LARGE_WORLD - 1 : roots[heights];
    char call[40];
    snprintf(call, sizeof call, "gather_strips with root %d", root);
    strips_open(trial, call, heights, columns);
    struct part result = frame_of(&trial->whole);

    ranks_begin();
    if (takes_part(trial))
        gather_strips(&trial->part, trial->rank == root ? &result : NULL, root, trial->comm);
    ranks_end();

    if (takes_part(trial) && trial->rank == root)
        check_part(&result, &trial->whole,
                   (heights == UNEVEN || heights == RANDOM) && trial->p > 1
                       ? "That is in whole. Does the root know each strip's height and place?"
                       : "That is in whole. In memory, rows are row_stride() doubles apart.");
    check_part(&trial->part, &trial->whole, "The strip must stay as it was.");
    check_gather_cost(trial, root);
    free(result.cells);
    trial_close(trial);
}

static void try_twice(struct trial *trial)
{
    strips_open(trial, "gather_strips twice in a row, with root 0,", UNEVEN, 4);
    struct part results[2] = {frame_of(&trial->whole), frame_of(&trial->whole)};
    ranks_begin();
    for (int call = 0; call < 2; call++)
        gather_strips(&trial->part, trial->rank == 0 ? &results[call] : NULL, 0, trial->comm);
    ranks_end();

    for (int call = 0; call < 2; call++) {
        if (trial->rank == 0)
            check_part(&results[call], &trial->whole,
                       "One call alone is right. Did a receive from MPI_ANY_SOURCE take the next "
                       "call's message?");
        free(results[call].cells);
    }
    trial_close(trial);
}

static void gather_cases(struct trial *trial)
{
    for_each_shape(trial, try_gather);
    if (trial->is_world && trial->p == 4)
        try_twice(trial);
}

TEST(gather_whole, 15, "strips of any heights come together on any root")
{
    on_each_communicator(gather_cases);
}
