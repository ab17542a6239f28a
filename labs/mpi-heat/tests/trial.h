/* One call of a student's function: its communicator, its plate, and checks on what comes of it. */
#ifndef TRIAL_H
#define TRIAL_H

#include "check.h"
#include "checkers/mpi/ranks.h"
#include "generator.h"
#include "heat.h"
#include "labkit_helpers.h"
#include "serial.h"

#include <stdio.h>

/* Each rank takes time. So only a test file whose task may keep an array with a place for each rank
 * defines a larger one, before it includes this file. */
#ifndef LARGE_WORLD
#define LARGE_WORLD 33
#endif

enum {
    TALLEST = 7, /* But for ONE_TALL. */
    WIDE = 4099,
    VERY_LONG = 100003, /* A side this long outgrows a buffer whose size was guessed. */
    STRIP_ROUNDS = 4
};

/* The heights of strips, or the widths of blocks. */
enum spacing {
    ALL_THREE,
    ALL_ONE,
    UNEVEN,
    RANDOM,
    ONE_TALL /* The second piece is VERY_LONG. */
};

struct trial {
    MPI_Comm comm; /* MPI_COMM_NULL on a rank that sits the trial out. */
    bool is_world;
    int p;
    int rank; /* 0 on a rank that sits out, so that it too can make a part. */
    struct part whole;
    struct part part;
};

/* Calls body with the world, then with a communicator that is smaller and in another order. */
static inline void on_each_communicator(void (*body)(struct trial *))
{
    const int size = ranks_size();
    const int rank = ranks_rank();
    ranks_add_world(LARGE_WORLD);
    ranks_limit_tags();
    body(&(struct trial){.comm = MPI_COMM_WORLD, .is_world = true, .p = size, .rank = rank});
    if (size != 3 && size != 6)
        return;

    struct trial fewer = {.p = size - 1, .rank = rank == 0 ? 0 : size - 1 - rank};
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? MPI_UNDEFINED : 0, fewer.rank, &fewer.comm);
    body(&fewer);
    if (fewer.comm != MPI_COMM_NULL)
        MPI_Comm_free(&fewer.comm);
}

static inline bool takes_part(const struct trial *trial)
{
    return trial->comm != MPI_COMM_NULL;
}

static inline const char *comm_note(const struct trial *trial)
{
    return trial->is_world ? ""
                           : ", where comm is the world reversed, without world rank 0 "
                             "(ranks below have their world numbers)";
}

/* Numbers for the sizes of a case: the same on every rank, and new in each world. */
static inline struct generator size_numbers(void)
{
    return (struct generator){generator_mix(check_seed()) - (uint64_t)ranks_size()};
}

/* Piece number `piece`. Its `first` is also the total of the pieces before it. */
static inline struct span span_at(enum spacing spacing, int piece)
{
    static const int uneven[] = {5, 2, TALLEST, 1, 4, 3, 1, 6, 2};
    struct generator numbers = {check_seed() + ((uint64_t)ranks_size() << 32)};
    struct span span = {0, 0};
    for (int i = 0; i <= piece; i++) {
        span.first += span.count;
        if (spacing == RANDOM)
            span.count = 1 + (int)generator_below(&numbers, TALLEST);
        else if (spacing == ONE_TALL)
            span.count = i == 1 ? VERY_LONG : 2;
        else
            span.count = spacing == ALL_THREE ? 3
                         : spacing == ALL_ONE ? 1
                                              : uneven[i % COUNT(uneven)];
    }
    return span;
}

static inline int total_of(enum spacing spacing, int pieces)
{
    const struct span last = span_at(spacing, pieces - 1);
    return last.first + last.count;
}

/* Every rank makes the same plate of random temperatures, and takes its own part of it. */
static inline void trial_open(struct trial *trial, int plate_rows, int plate_columns,
                              struct span rows, struct span columns)
{
    struct generator numbers = {generator_mix(check_seed()) + (uint64_t)plate_rows * WIDE +
                                plate_columns};
    trial->whole = part_create((struct span){0, plate_rows}, (struct span){0, plate_columns});
    for (int row = -1; row <= plate_rows; row++)
        for (int column = -1; column <= plate_columns; column++)
            *cell(&trial->whole, row, column) = generator_below(&numbers, 100000000) / 1e6;
    trial->part = part_of(&trial->whole, rows, columns);
    ranks_forbid_world(!trial->is_world);
}

/* `call` names the function, and any argument that the trial does not hold. */
static inline void strips_open(struct trial *trial, const char *call, enum spacing heights,
                               int columns)
{
    static const char *const words[] = {"3 rows each", "1 row each", "uneven heights",
                                        "random heights", "very unequal heights"};
    const int rows = total_of(heights, trial->p);
    check_trying("calling %s on a plate of %d by %d, with p = %d and strips of %s%s", call, rows,
                 columns, trial->p, words[heights], comm_note(trial));
    trial_open(trial, rows, columns, span_at(heights, trial->rank), (struct span){0, columns});
}

static inline void trial_close(struct trial *trial)
{
    free(trial->whole.cells);
    free(trial->part.cells);
}

static inline bool is_corner(const struct part *part, int row, int column)
{
    return (row < 0 || row == part->rows.count) && (column < 0 || column == part->columns.count);
}

/* Checks one cell of a part against the whole plate, and says where a wrong value came from. */
static inline void check_cell(const struct part *part, const struct part *whole, int row,
                              int column, const char *advice)
{
    const double expected = value_in(whole, part, row, column);
    const double got = *cell(part, row, column);
    if (got == expected)
        return;
    char origin[100] = "";
    if (isnan(got))
        snprintf(origin, sizeof origin, "That is garbage, which no message has replaced.\n");
    for (int i = -1; i <= whole->rows.count; i++)
        for (int j = -1; j <= whole->columns.count; j++)
            if (*cell(whole, i, j) == got)
                snprintf(origin, sizeof origin, "That value belongs at (%d, %d) of the plate.\n", i,
                         j);
    CHECK(false, "%s (%d, %d), which is (%d, %d) of the plate, should be %.6f, but is %.6f.\n%s%s",
          is_own(part, row, column)            ? "Cell"
          : is_ghost(part, whole, row, column) ? "Ghost"
                                               : "Fixed cell",
          row, column, part->rows.first + row, part->columns.first + column, expected, got, origin,
          advice);
}

/* Checks a part's fixed cells, then its own. `advice` goes with a fault in its own. */
static inline void check_part(const struct part *part, const struct part *whole, const char *advice)
{
    for (int row = -1; row <= part->rows.count; row++)
        for (int column = -1; column <= part->columns.count; column++)
            if (!is_own(part, row, column) && !is_ghost(part, whole, row, column) &&
                !is_corner(part, row, column))
                check_cell(part, whole, row, column,
                           "The plate's edge never changes, and it does not wrap around.");
    for (int row = 0; row < part->rows.count; row++)
        for (int column = 0; column < part->columns.count; column++)
            check_cell(part, whole, row, column, advice);
}

static inline void check_nothing_leaks(void)
{
    CHECK(!ranks_leak(), "It never frees %s.", ranks_leak());
}

static inline void forbid_collectives(void)
{
    ranks_forbid("collectives", "A rank needs to hear from its neighbours only.");
}

/* Checks that the traffic was that of one exchange. Every rank calls it. */
static inline void check_exchange_cost(const struct trial *trial, long rounds)
{
    const struct ranks_traffic *traffic = ranks_traffic();
    if (!takes_part(trial))
        return;
    const struct part *part = &trial->part;
    const int ghost_rows =
        is_ghost(part, &trial->whole, -1, 0) + is_ghost(part, &trial->whole, part->rows.count, 0);
    const int ghost_columns = is_ghost(part, &trial->whole, 0, -1) +
                              is_ghost(part, &trial->whole, 0, part->columns.count);
    const int limit = ghost_rows * part->columns.count + ghost_columns * part->rows.count;
    const struct rank_traffic *own = &traffic->of[ranks_rank()];
    CHECK(own->messages_sent <= ghost_rows + ghost_columns,
          "The result is right, but this rank sends %ld messages, and the limit is %d: one for "
          "each neighbour.\nEach message pays the latency, however short it is.",
          own->messages_sent, ghost_rows + ghost_columns);
    CHECK(own->bytes_sent <= limit * (long)sizeof(double),
          "The result is right, but this rank sends %ld bytes, and the limit is %d doubles.\n"
          "A neighbour needs only the cells that touch its own, and none of the frame.",
          own->bytes_sent, limit);
    CHECK(traffic->rounds <= rounds,
          "The result is right, but it takes %ld rounds, and the limit is %ld.\n"
          "Do the ranks wait for one another in a chain?\n%s",
          traffic->rounds, rounds, traffic->picture);
    check_nothing_leaks();
}

/* Each case takes time, so only the worlds of 2, 4 and 5 ranks try one of seeded size. */
static inline bool has_random_case(const struct trial *trial)
{
    return trial->is_world && (trial->p == 2 || trial->p == 4 || trial->p == 5);
}

/* Calls try_one on strips of several shapes. */
static inline void for_each_shape(struct trial *trial,
                                  void (*try_one)(struct trial *, enum spacing, int columns))
{
    if (trial->p == LARGE_WORLD) {
        try_one(trial, UNEVEN, 7);
        return;
    }
    try_one(trial, ALL_THREE, 6);
    try_one(trial, UNEVEN, 7);
    try_one(trial, ALL_ONE, 5);
    if (trial->is_world && trial->p == 3) {
        try_one(trial, UNEVEN, 1);
        try_one(trial, ALL_ONE, WIDE);
    }
    if (trial->is_world && trial->p == 2 && ranks_is_first_order()) {
        try_one(trial, ALL_ONE, WIDE);
        try_one(trial, ALL_ONE, VERY_LONG);
        try_one(trial, ONE_TALL, 1);
    }
    if (has_random_case(trial)) {
        struct generator numbers = size_numbers();
        try_one(trial, RANDOM, 8 + (int)generator_below(&numbers, 120));
    }
}

#endif
