/* Seeded distributions. A large one is built from its blocks, and an element from its place among
 * them, so that the answers are known before the question is. */
#ifndef DEALT_H
#define DEALT_H

#include "tests/large.h"

/* From 0 to limit - 1. */
static inline int64_t below(struct generator *numbers, int64_t limit)
{
    return (int64_t)(generator_next(numbers) % (uint64_t)limit);
}

/* b is set for every pattern, though only one may heed it. */
static inline struct distribution small_line(struct generator *numbers, enum pattern pattern,
                                             int most_n, int most_p)
{
    struct distribution line = {.pattern = pattern};
    line.n = below(numbers, most_n + 1);
    line.p = 1 + (int)below(numbers, most_p);
    line.b = 1 + below(numbers, below(numbers, 4) ? 8 : most_n);
    return line;
}

/* Every rank gets `rounds` full blocks. Then those before `last` get one more, and it gets `tail`
 * elements, from 1 to width. */
struct deal {
    struct distribution line;
    int64_t width;
    int64_t rounds;
    int last;
    int64_t tail;
};

/* Up to 2^n_bits elements on up to 2^p_bits ranks. p_bits is at most n_bits. */
static inline struct deal any_deal(struct generator *numbers, enum pattern pattern, int n_bits,
                                   int p_bits)
{
    const int64_t most = INT64_C(1) << n_bits;
    const int p = 1 + (int)below(numbers, INT64_C(1) << p_bits);
    const int64_t b = 1 + below(numbers, INT64_C(1) << below(numbers, 41));
    struct deal deal = {.line = {pattern, 0, p, b}, .width = pattern == CYCLIC ? 1 : b};
    if (pattern == BLOCK) {
        /* One round that lacks fewer than p elements: narrower blocks would not hold them all. */
        deal.width = 1 + below(numbers, most / p);
        deal.last = p - 1;
        for (deal.tail = deal.width - below(numbers, p); deal.tail <= 0; deal.tail += deal.width)
            deal.last--;
    } else if (deal.width > most) {
        deal.tail = 1 + below(numbers, most);
    } else {
        const int64_t full_blocks = below(numbers, most / deal.width);
        deal.rounds = full_blocks / p;
        deal.last = (int)(full_blocks % p);
        deal.tail = 1 + below(numbers, deal.width);
    }
    deal.line.n = (deal.rounds * p + deal.last) * deal.width + deal.tail;
    return deal;
}

/* For a rank that gets a block in that round. */
static inline int64_t block_length(struct deal deal, int64_t round, int rank)
{
    return round == deal.rounds && rank == deal.last ? deal.tail : deal.width;
}

static inline int64_t dealt_to(struct deal deal, int rank)
{
    return deal.rounds * deal.width +
           (rank > deal.last ? 0 : block_length(deal, deal.rounds, rank));
}

static inline struct known_element element_at(struct deal deal, int64_t round, int rank,
                                              int64_t offset)
{
    return (struct known_element){deal.line, (round * deal.line.p + rank) * deal.width + offset,
                                  rank, round * deal.width + offset, dealt_to(deal, rank)};
}

static inline struct known_element last_element(struct deal deal)
{
    return element_at(deal, deal.rounds, deal.last, deal.tail - 1);
}

static inline struct known_element any_element(struct generator *numbers, struct deal deal)
{
    const int64_t round = below(numbers, deal.rounds + 1);
    const int rank = (int)below(numbers, round < deal.rounds ? deal.line.p : deal.last + 1);
    return element_at(deal, round, rank, below(numbers, block_length(deal, round, rank)));
}

#endif
