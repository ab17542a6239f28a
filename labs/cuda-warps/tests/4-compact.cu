/* Task 4: compaction. */
#include "costs.h"

#include <limits.h>

TASK(4);
CHECKER(cuda);

/* They keep under half, nearly all, all, a few, and none. */
static const int limits[] = {0, -SPREAD * 9 / 10, -SPREAD - 1, SPREAD * 97 / 100, SPREAD};

/* In rising order. Their differences overflow an int, and a float cannot tell some apart. */
static const int extremes[] = {INT_MIN, INT_MIN + 1, -1, 0, 1, INT_MAX - 1, INT_MAX};

static void expect_compacts_extremes(size_t limit_at)
{
    const size_t n = sizeof extremes / sizeof *extremes;
    const int limit = extremes[limit_at];
    check_trying("calling compact with %zu elements from INT_MIN to INT_MAX, and limit = %d", n,
                 limit);
    array<int> in("in", n, [](size_t i) { return extremes[i]; });
    array<int> out("out", n);
    array<unsigned> count("count", 1);
    run_on_device([&] { compact(in.device, out.device, count.device, n, limit); });
    out.download();
    count.download();

    const size_t wanted = n - 1 - limit_at;
    CHECK(count.host[0] == wanted,
          "*count is %u, but the number above the limit is %zu.\n"
          "Does your comparison hold for any two ints? Can a lane past the end vote to keep?",
          count.host[0], wanted);
    for (size_t i = limit_at + 1; i < n; i++) {
        size_t place = 0;
        while (place < wanted && out.host[place] != extremes[i])
            place++;
        CHECK(place < wanted, "in[%zu] is %d, which is above the limit, but out lacks it.", i,
              extremes[i]);
    }
}

TEST(compact_any_length, 6, "compact keeps all, some or none of any number of elements")
{
    for (const size_t n : awkward_sizes().each) {
        for (const int limit : limits) {
            expect_compacts(n, limit);
            expect_parallel();
        }
    }
    expect_compacts(seeded_size(66, 4097), random_at(0, 0, SPREAD));
    for (size_t i = 0; i < sizeof extremes / sizeof *extremes; i++)
        expect_compacts_extremes(i);
    expect_compacts(MANY_BLOCKS, 0);

    trying_largest("compact");
    const int *in = sparse<int>("in", LARGEST);
    compact(in, sparse<int>("out", LARGEST), sparse<unsigned>("count", 1), LARGEST, -1);
    sampling_expect_read(in);
}

TEST(compact_few_atomics, 14, "compact claims room for many elements at once")
{
    for (const int limit : {0, -SPREAD - 1}) {
        expect_compacts(LARGE, limit);
        expect_few_atomics(LARGE, INTS_FOR_AN_ATOMIC);
        expect_lean(LARGE);
    }
}
