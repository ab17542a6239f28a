/* What the tests of all three ring shifts check. */
#ifndef SHIFTS_H
#define SHIFTS_H

#include "cases.h"

enum {
    FEWEST_RANKS_FOR_ROUNDS = 5
};

typedef void shift_function(const double *outgoing, double *incoming, int count, MPI_Comm comm);

static inline int left_of(const struct group *group)
{
    return group->rank > 0 ? group->rank - 1 : group->size - 1;
}

static inline bool must_send(const struct group *group, int count)
{
    return group->size > 1 && count > 0;
}

static inline void expect_shift(const struct group *group, int count, shift_function *shift,
                                const char *name)
{
    double *outgoing = own_block(group, count);
    double *incoming = poisoned_doubles(count);
    check_trying("calling %s with count = %d, using %s", name, count, group->name);
    begin_case(group);
    shift(outgoing, incoming, count, group->comm);
    ranks_end();
    expect_block(group, "incoming", incoming, count, left_of(group));
    expect_block(group, "outgoing", outgoing, count, group->rank);
    free(outgoing);
    free(incoming);
}

/* Judges the shift that has just been made on the whole world. */
static inline void expect_cost(int count, long most_rounds)
{
    const struct ranks_traffic *traffic = ranks_traffic();
    const struct rank_traffic *mine = &traffic->of[ranks_rank()];
    const long bytes = count * (long)sizeof(double);
    CHECK(mine->messages_sent <= 1 && mine->bytes_sent <= bytes,
          "A rank should send one message of %ld bytes, but this one sends %ld, with %ld bytes.",
          bytes, mine->messages_sent, mine->bytes_sent);
    CHECK(ranks_size() < FEWEST_RANKS_FOR_ROUNDS || traffic->rounds <= most_rounds,
          "The result is right, but it takes %ld rounds, and %ld would do. Who sends to whom:\n%s",
          traffic->rounds, most_rounds, traffic->picture);
}

#endif
