/* Task 1: sets, by a whole warp. */
#include "device.h"

TASK(1);
CHECKER(cuda);

static const int POISON = 1234567891;

struct host_pair {
    std::vector<int> a, b, both;
    unsigned bits;
};

/* About `percent` of the smaller set is in the other too. Vertex 0 is often a member. */
static struct host_pair random_pair(struct generator *numbers, size_t a, size_t b, unsigned percent)
{
    struct host_pair pair = {{}, {}, {}, 0};
    for (int vertex = 0; pair.a.size() < a || pair.b.size() < b;
         vertex += generator_between(numbers, 1, 400)) {
        const uint32_t a_lacks = (uint32_t)(a - pair.a.size());
        const uint32_t b_lacks = (uint32_t)(b - pair.b.size());
        const bool in_a = generator_below(numbers, a_lacks + b_lacks) < a_lacks;
        const bool in_both = a_lacks && b_lacks && in_a == (a_lacks <= b_lacks) &&
                             generator_below(numbers, 100) < percent;
        if (in_both) {
            pair.both.push_back(vertex);
            pair.bits |= 1U << pair.a.size() % WARP;
        }
        if (in_a || in_both)
            pair.a.push_back(vertex);
        if (!in_a || in_both)
            pair.b.push_back(vertex);
    }
    return pair;
}

static std::vector<pair> upload(struct device_arrays &arrays, const std::vector<host_pair> &pairs)
{
    std::vector<pair> placed;
    for (const struct host_pair &each : pairs)
        placed.push_back({{arrays.input("a.members", each.a), (int)each.a.size()},
                          {arrays.input("b.members", each.b), (int)each.b.size()},
                          arrays.output("out", std::vector<int>(each.both.size(), POISON))});
    return placed;
}

static const char *remark_on(int got)
{
    return got == POISON ? " It was never written." : "";
}

static void expect_bits(const std::vector<host_pair> &pairs)
{
    struct device_arrays arrays;
    const std::vector<pair> placed = upload(arrays, pairs);
    const struct pair *in = arrays.input("pairs", placed);
    unsigned *bits = arrays.output("bits", std::vector<unsigned>(pairs.size(), POISON));
    arrays.run([&] { pairs_as_bits(in, (int)pairs.size(), bits); });
    const std::vector<unsigned> got = arrays.download(bits, pairs.size());
    for (size_t i = 0; i < pairs.size(); i++)
        CHECK(
            got[i] == pairs[i].bits,
            "bits[%zu] is 0x%08x, but should be 0x%08x. There a has %zu members, and b has %zu.%s",
            i, got[i], pairs[i].bits, pairs[i].a.size(), pairs[i].b.size(),
            got[i] != POISON && (uint64_t)got[i] >> pairs[i].a.size()
                ? "\nA lane past the end of a voted yes."
                : remark_on((int)got[i]));
}

static void expect_intersections(const std::vector<host_pair> &pairs)
{
    struct device_arrays arrays;
    const std::vector<pair> placed = upload(arrays, pairs);
    const struct pair *in = arrays.input("pairs", placed);
    int *sizes = arrays.output("sizes", std::vector<int>(pairs.size(), POISON));
    arrays.run([&] { pairs_intersect(in, (int)pairs.size(), sizes); });
    const std::vector<int> got = arrays.download(sizes, pairs.size());
    for (size_t i = 0; i < pairs.size(); i++) {
        const std::vector<int> &both = pairs[i].both;
        CHECK(got[i] == (int)both.size(),
              "sizes[%zu] is %d, but those sets of %zu and %zu members have %zu in common.%s", i,
              got[i], pairs[i].a.size(), pairs[i].b.size(), both.size(), remark_on(got[i]));
        const std::vector<int> out = arrays.download(placed[i].out, both.size());
        for (size_t k = 0; k < both.size(); k++)
            CHECK(out[k] == both[k],
                  "pairs[%zu].out[%zu] is %d, but should be %d.%s\n"
                  "A member's place is the number that were kept before it.",
                  i, k, out[k], both[k], remark_on(out[k]));
    }
}

static void try_sizes(void (*expect)(const std::vector<host_pair> &), std::vector<int> sizes)
{
    struct generator numbers = {check_seed()};
    for (const int a : sizes) {
        check_trying("giving it pairs in which a has %d members", a);
        std::vector<host_pair> pairs;
        for (const int b : {0, 1, a, 33, generator_between(&numbers, 2, 300)})
            for (const unsigned percent : {50, 0, 100})
                pairs.push_back(random_pair(&numbers, a, b, percent));
        pairs.resize(pairs.size() - generator_below(&numbers, 3));
        expect(pairs);
    }
}

TEST(bits_any_size, 6, "pairs_as_bits sets a bit for each member that the other set has")
{
    try_sizes(expect_bits, {32, 1, 0, 31, 2 + (int)(check_seed() % 29)});
}

TEST(intersect_any_size, 8, "pairs_intersect lists the common members of sets of any size")
{
    try_sizes(expect_intersections, {32, 64, 1, 0, 31, 33, 65 + (int)(check_seed() % 99)});
}

TEST(intersect_whole_warp, 6, "the lanes of a warp share the work of an intersection")
{
    struct generator numbers = {check_seed()};
    const long size = generator_between(&numbers, 1100, 1300);
    check_trying("intersecting two sets of %ld members", size);
    expect_intersections({random_pair(&numbers, size, size, 50)});
    const struct kernel_counts counts = kernels_counts();
    CHECK(counts.lane_steps >= MIN_ACTIVE_LANES * counts.steps,
          "The result is right, but only %.1f lanes take part in the average step.\n"
          "The target is %ld. %s",
          (double)counts.lane_steps / counts.steps, MIN_ACTIVE_LANES, kernels_explain(IDLE_LANES));
    CHECK(counts.steps <= MAX_STEPS_PER_MEMBER * size,
          "The result is right, but it takes %.1f steps for each member of a, and may take %ld.\n"
          "Does each lane look up a different member, with a binary search?",
          (double)counts.steps / size, MAX_STEPS_PER_MEMBER);
}
