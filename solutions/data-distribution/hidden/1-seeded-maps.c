/* Task 1 on seeded distributions. */
#include "dealt.h"

TASK(1);
CHECKER(plain);

enum {
    TRIES = 300
};

static void expect_pattern(enum pattern pattern)
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++)
        expect_line(small_line(&numbers, pattern, i % 2 ? 300 : 40, i % 3 ? 12 : MAX_RANKS));
    expect_line((struct distribution){pattern, 0, 5, 3});
}

TEST(block_maps, 8, "BLOCK is right for any n and p")
{
    expect_pattern(BLOCK);
}

TEST(cyclic_maps, 6, "CYCLIC is right for any n and p")
{
    expect_pattern(CYCLIC);
}

TEST(block_cyclic_maps, 12, "BLOCK_CYCLIC is right for any n, p and b")
{
    expect_pattern(BLOCK_CYCLIC);
}

TEST(large_maps, 9, "all three are right for any size up to 2^50 elements")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct deal deal = any_deal(&numbers, i % 3, 31 + i % 20, (int)below(&numbers, 21));
        expect_known_element(any_element(&numbers, deal));
        expect_known_element(last_element(deal));
        const int rank = (int)below(&numbers, deal.line.p);
        check_trying("counting the part of rank %d in %s", rank, line_words(deal.line).text);
        expect_value("map_count", map_count(deal.line, rank), dealt_to(deal, rank));
    }
}
