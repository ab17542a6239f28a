/* A server that uses your pool. It writes a different number for each token into the row that the
 * table names, and after each call checks that every sequence can still read all of its own. */
#ifndef SERVER_H
#define SERVER_H

#include "generator.h"
#include "labkit_helpers.h"
#include "pool.h"

enum {
    SEQUENCES = 6,
    MAX_BLOCKS = 40,
    MAX_TOKENS = MAX_BLOCKS * BLOCK_TOKENS
};

struct server {
    struct pool *pool;
    int blocks;
    int last_token;
    int rows[MAX_BLOCKS][BLOCK_TOKENS];
    struct sequence sequences[SEQUENCES];
    int tokens[SEQUENCES][MAX_TOKENS]; /* What each sequence should find. */
    int lengths[SEQUENCES];
};

/* How many sequences have that block. */
static inline int owners(const struct server *server, int block)
{
    int count = 0;
    for (int s = 0; s < SEQUENCES; s++)
        for (int t = 0; t < server->lengths[s]; t += BLOCK_TOKENS)
            count += server->sequences[s].table[t / BLOCK_TOKENS] == block;
    return count;
}

static inline int unowned_blocks(const struct server *server)
{
    int count = 0;
    for (int block = 0; block < server->blocks; block++)
        count += owners(server, block) == 0;
    return count;
}

static inline int block_of(const struct server *server, int s, int token)
{
    const int block = server->sequences[s].table[token / BLOCK_TOKENS];
    CHECK(block >= 0 && block < server->blocks,
          "Sequence %d has table[%d] = %d, but the blocks are 0 to %d.%s", s, token / BLOCK_TOKENS,
          block, server->blocks - 1, block == POISON_INT ? " It was never written." : "");
    return block;
}

static inline void expect_consistent(const struct server *server)
{
    for (int s = 0; s < SEQUENCES; s++) {
        CHECK(server->sequences[s].length == server->lengths[s],
              "Sequence %d should have length %d, but has %d.", s, server->lengths[s],
              server->sequences[s].length);
        for (int t = 0; t < server->lengths[s]; t++) {
            const int block = block_of(server, s, t);
            CHECK(server->rows[block][t % BLOCK_TOKENS] == server->tokens[s][t],
                  "Sequence %d has lost its token %d: block %d holds another in that row.", s, t,
                  block);
        }
    }
    const int wanted = unowned_blocks(server);
    const int got = pool_available(server->pool);
    CHECK(got == wanted, "pool_available gives %d, but the number that no sequence has is %d.\n%s",
          got, wanted,
          got > wanted ? "Was a block freed while another sequence still shares it?"
                       : "A block is free again once its last sequence gives it up.");
}

static inline struct server *server_start(int blocks)
{
    check_trying("creating a pool of %d block%s", blocks, plural(blocks));
    struct server *server = (struct server *)calloc(1, sizeof *server);
    CHECK(server, "The test ran out of memory.");
    server->blocks = blocks;
    server->pool = pool_create(blocks);
    CHECK(server->pool, "pool_create returned NULL, although no allocation had failed.");
    for (int s = 0; s < SEQUENCES; s++)
        server->sequences[s].table = (int *)poisoned_array(blocks + 1, sizeof(int));
    expect_consistent(server);
    return server;
}

static inline void server_stop(struct server *server)
{
    check_trying("destroying the pool");
    pool_destroy(server->pool);
    for (int s = 0; s < SEQUENCES; s++)
        free(server->sequences[s].table);
    free(server);
}

/* Does the caller's part of an append. shared is the block that should have been replaced. */
static inline void write_token(struct server *server, int s, int shared, int copy_from)
{
    const int token = server->lengths[s]++;
    const int block = block_of(server, s, token);
    CHECK(owners(server, block) == 1,
          "The new token would be written into block %d, which %d table entries name.\n%s", block,
          owners(server, block),
          block == shared ? "A shared block must be copied before it is written."
                          : "That block was not free.");
    CHECK(copy_from == shared, "*copy_from is %d, but should be %d%s", copy_from, shared,
          shared == NO_BLOCK ? ", NO_BLOCK: no other sequence has the block that is written."
                             : ", the shared block that was replaced.");
    if (copy_from != NO_BLOCK)
        memcpy(server->rows[block], server->rows[copy_from], sizeof server->rows[block]);
    server->rows[block][token % BLOCK_TOKENS] = server->tokens[s][token] = ++server->last_token;
}

static inline void server_append(struct server *server, int s, int tokens)
{
    for (int i = 0; i < tokens; i++) {
        const int length = server->lengths[s];
        const int last = length % BLOCK_TOKENS ? block_of(server, s, length - 1) : NO_BLOCK;
        const int shared = last != NO_BLOCK && owners(server, last) > 1 ? last : NO_BLOCK;
        const bool needs_block = last == NO_BLOCK || shared != NO_BLOCK;
        const int available = unowned_blocks(server);
        check_trying("appending to sequence %d, of length %d%s, with %d block%s free", s, length,
                     shared == NO_BLOCK ? "" : ", whose last block is shared", available,
                     plural(available));
        int copy_from = POISON_INT;
        const bool grew = sequence_append(server->pool, &server->sequences[s], &copy_from);
        CHECK(grew == (!needs_block || available > 0), "sequence_append returned %s.",
              grew ? "true, but it needs a block and none is free"
              : needs_block
                  ? "false, but a block is free"
                  : "false, but its last block has room, and no other sequence has the block.\nA "
                    "sequence that replaces a shared block must give up its reference");
        if (grew)
            write_token(server, s, shared, copy_from);
        expect_consistent(server);
        CHECK(unowned_blocks(server) == available - (grew && needs_block),
              "It should have taken %s free block.", grew && needs_block ? "one" : "no");
    }
}

static inline void server_release(struct server *server, int s)
{
    check_trying("releasing sequence %d, of length %d", s, server->lengths[s]);
    sequence_release(server->pool, &server->sequences[s]);
    server->lengths[s] = 0;
    expect_consistent(server);
}

static inline void server_fork(struct server *server, int parent, int child)
{
    server_release(server, child);
    check_trying("forking sequence %d, of length %d, into sequence %d", parent,
                 server->lengths[parent], child);
    sequence_fork(server->pool, &server->sequences[parent], &server->sequences[child]);
    server->lengths[child] = server->lengths[parent];
    memcpy(server->tokens[child], server->tokens[parent], sizeof server->tokens[child]);
    expect_consistent(server);
}

/* Seeded appends, releases and perhaps forks, in a pool that is often full. */
static inline void server_churn(int blocks, bool with_forks, struct generator *numbers)
{
    struct server *server = server_start(blocks);
    for (int step = 0; step < 300; step++) {
        const int s = generator_between(numbers, 0, SEQUENCES - 1);
        const int other = (s + generator_between(numbers, 1, SEQUENCES - 1)) % SEQUENCES;
        const int choice = generator_between(numbers, 0, 9);
        if (choice == 0)
            server_release(server, s);
        else if (choice <= 2 && with_forks)
            server_fork(server, s, other);
        else
            server_append(server, s, generator_between(numbers, 1, BLOCK_TOKENS));
    }
    server_stop(server);
}

#endif
