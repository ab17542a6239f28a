/* Task 6, a stretch. Tables for 16 wires, and properties at every size. */
#include "wiring.h"
#include "words.h"

TASK(6);
CHECKER(plain);

typedef int wiring(int bits, int gap, int wire);

static void expect_table(wiring *wired, const int expected[3][16])
{
    for (int gap = 0; gap < 3; gap++) {
        check_trying("wiring gap %d of a network with 16 wires", gap);
        int got[16];
        for (int wire = 0; wire < 16; wire++)
            got[wire] = wired(4, gap, wire);
        CHECK(memcmp(got, expected[gap], sizeof got) == 0,
              "Wires 0 to 15 should go to  %s\nbut yours go to             %s",
              list_words(expected[gap], 16, " ").text, list_words(got, 16, " ").text);
    }
}

/* A switch's even wire leads to the first half of the block, and its odd wire to the second. So a
 * message can be steered to any output, one bit at a time. */
static void expect_halving(wiring *wired)
{
    for (int bits = 2; bits <= 10; bits++)
        for (int gap = 0; gap < bits - 1; gap++) {
            check_trying("wiring gap %d of a network with %d wires", gap, 1 << bits);
            const int half = 1 << (bits - 1 - gap);
            bool taken[1024] = {false};
            for (int wire = 0; wire < 1 << bits; wire++) {
                const int first = wire - wire % (2 * half) + wire % 2 * half;
                const int got = wired(bits, gap, wire);
                CHECK(got >= first && got < first + half,
                      "Wire %d should go to the half block from %d to %d, but goes to %d.", wire,
                      first, first + half - 1, got);
                CHECK(!taken[got], "Wire %d goes to %d, and so does an earlier one.", wire, got);
                taken[got] = true;
            }
        }
}

static void expect_wire(wiring *wired, int gap, int wire, int expected)
{
    check_trying("wiring gap %d of a network with 1024 wires", gap);
    const int got = wired(10, gap, wire);
    CHECK(got == expected, "Wire %d should go to %d, but goes to %d.", wire, expected, got);
}

TEST(butterfly, 0, "a butterfly exchanges wires between the halves of each block")
{
    static const int expected[3][16] = {{0, 8, 2, 10, 4, 12, 6, 14, 1, 9, 3, 11, 5, 13, 7, 15},
                                        {0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15},
                                        {0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15}};
    expect_table(butterfly_wire, expected);
    expect_halving(butterfly_wire);
    expect_wire(butterfly_wire, 0, 5, 516);
    expect_wire(butterfly_wire, 3, 200, 137);
}

TEST(baseline, 0, "a baseline network sorts each block into even and odd wires")
{
    static const int expected[3][16] = {{0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15},
                                        {0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15},
                                        {0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15}};
    expect_table(baseline_wire, expected);
    expect_halving(baseline_wire);
    expect_wire(baseline_wire, 0, 5, 514);
    expect_wire(baseline_wire, 3, 200, 164);
}
