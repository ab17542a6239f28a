/* Task 2: the block allocator. */
#include "checkers/core/failures.h"
#include "server.h"

TASK(2);
CHECKER(plain);

TEST(pool_grows, 8, "sequences take blocks as they grow, until none is left, and give them back")
{
    struct server *server = server_start(3);
    struct server *second = server_start(1);
    server_append(server, 0, BLOCK_TOKENS + 1);
    server_append(second, 0, BLOCK_TOKENS + 1);
    server_append(server, 1, BLOCK_TOKENS + 1);
    server_release(server, 0);
    server_append(server, 1, 2 * BLOCK_TOKENS + 1);
    server_stop(second);
    server_stop(server);

    struct generator numbers = {check_seed()};
    server_churn(generator_between(&numbers, 10, MAX_BLOCKS), false, &numbers);
}

/* The largest pool, and as many sequences as may share a block. */
static void expect_large_counts(void)
{
    enum {
        MANY = 100000
    };
    check_trying("forking a sequence until %d share its block, then releasing them all", MANY);
    struct pool *pool = pool_create(MANY);
    CHECK(pool, "pool_create returned NULL, although no allocation had failed.");
    static int tables[MANY];
    static struct sequence sequences[MANY];
    for (int s = 0; s < MANY; s++)
        sequences[s].table = &tables[s];
    int copy_from = NO_BLOCK;
    CHECK(sequence_append(pool, &sequences[0], &copy_from), "The first append returned false.");
    for (int s = 1; s < MANY; s++)
        sequence_fork(pool, &sequences[0], &sequences[s]);
    for (int s = 0; s < MANY; s++) {
        sequence_release(pool, &sequences[s]);
        /* pool_available may count the blocks one by one, so it is seldom called. */
        if (s % 10000 == 9998 || s == MANY - 1)
            CHECK(pool_available(pool) == MANY - (s < MANY - 1),
                  "With %d of them left, pool_available gives %d. Is a reference count too narrow?",
                  MANY - 1 - s, pool_available(pool));
    }
    pool_destroy(pool);
}

TEST(pool_shares, 8, "a fork shares blocks, and a block is free only when no sequence has it")
{
    struct generator numbers = {check_seed()};
    for (int first = 0; first < 3; first++) {
        struct server *server = server_start(generator_between(&numbers, 10, MAX_BLOCKS));
        server_fork(server, 0, 1);
        server_append(server, 0, generator_between(&numbers, 1, 4 * BLOCK_TOKENS));
        server_fork(server, 0, 1);
        server_fork(server, 1, 2);
        for (int i = 0; i < 3; i++) {
            server_release(server, (first + i) % 3);
            server_append(server, 3, 2 * BLOCK_TOKENS);
        }
        server_stop(server);
    }
    expect_large_counts();
}

TEST(pool_copies, 10, "a shared block is copied before it is written, and only then")
{
    for (int length = BLOCK_TOKENS - 1; length <= BLOCK_TOKENS + 1; length++) {
        for (int blocks = 5; blocks >= 2; blocks--) {
            struct server *server = server_start(blocks);
            server_append(server, 0, length);
            server_fork(server, 0, 1);
            server_fork(server, 0, 2);
            for (int s = 0; s < 3; s++)
                server_append(server, (s + blocks) % 3, 2);
            for (int s = 0; s < 3; s++)
                server_release(server, s);
            server_stop(server);
        }
    }
    struct generator numbers = {check_seed()};
    server_churn(generator_between(&numbers, 4, 9), true, &numbers);
    server_churn(generator_between(&numbers, 10, MAX_BLOCKS), true, &numbers);
}

TEST(pool_create_fails, 4, "pool_create returns NULL and leaks nothing if memory runs out")
{
    while (failures_next()) {
        struct pool *pool = pool_create(7);
        const bool failed = failures_stop();
        CHECK(pool || failed, "pool_create returned NULL, although no allocation had failed.");
        if (!pool)
            continue;
        int table[1];
        int copy_from = NO_BLOCK;
        struct sequence sequence = {0, table};
        CHECK(sequence_append(pool, &sequence, &copy_from) && pool_available(pool) == 6,
              "pool_create returned a pool of 7 blocks, but an append does not leave it with 6.");
        pool_destroy(pool);
    }
}
