/* Task 1: the size of a cache, and what an allocator wastes. */
#include "generator.h"
#include "labkit_helpers.h"
#include "sizing.h"

#include <inttypes.h>
#include <limits.h>

TASK(1);
CHECKER(plain);

static int64_t try_bytes(struct model model, int tokens)
{
    check_trying("sizing %d token%s, with %d layer%s, %d KV head%s of %d and %d-byte numbers",
                 tokens, plural(tokens), model.layers, plural(model.layers), model.kv_heads,
                 plural(model.kv_heads), model.head_size, model.number_bytes);
    return cache_bytes(model, tokens);
}

static void expect_bytes(struct model model, int tokens, int64_t wanted)
{
    const int64_t got = try_bytes(model, tokens);
    CHECK(got == wanted, "Expected %" PRId64 " bytes, but got %" PRId64 ".%s", wanted, got,
          got == wanted / 2  ? "\nA token has both a key and a value."
          : wanted > INT_MAX ? "\nDoes a product overflow an int before it is widened?"
                             : "");
}

TEST(cache_size, 5, "cache_bytes counts a key and a value for each head of each layer")
{
    const struct model example = {40, 40, 128, 2};
    expect_bytes(example, 1, 800 << 10);
    expect_bytes(example, 0, 0);
    expect_bytes(example, 2048, 1600 << 20);
    expect_bytes(example, 131072, (int64_t)100 << 30);
    expect_bytes((struct model){256, 256, 256, 4}, 1 << 30, (int64_t)1 << 57);

    /* From the smallest cache, each factor in turn must scale the size. */
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 100; trial++) {
        struct model model = {1, 1, 1, 1};
        int tokens = 1;
        int *const factors[] = {&model.layers, &model.kv_heads, &model.head_size,
                                &model.number_bytes, &tokens};
        const int limits[] = {256, 256, 256, 4, 1 << 30};
        expect_bytes(model, tokens, 2);
        for (int i = 0; i < COUNT(factors); i++) {
            const int64_t before = try_bytes(model, tokens);
            *factors[i] = generator_between(&numbers, 1, limits[i]);
            expect_bytes(model, tokens, before * *factors[i]);
        }
    }
}

enum {
    MAX_REQUESTS = 100000,
    MAX_TOKENS = 1 << 20
};

static int lengths[MAX_REQUESTS];
static int spare[MAX_REQUESTS];

/* Each request is made from the slots that it will be given, less some that it will not use. */
static struct requests make_requests(int count, int unit, struct generator *numbers)
{
    const int most_units = MAX_TOKENS / unit < 9 || count > 1000 ? MAX_TOKENS / unit : 9;
    for (int i = 0; i < count; i++) {
        spare[i] = i % 3 == 1 ? 0 : generator_between(numbers, 0, unit - 1);
        lengths[i] = generator_between(numbers, 1, most_units) * unit - spare[i];
    }
    return (struct requests){lengths, count, unit};
}

static const char *describe(struct requests requests)
{
    static struct string string;
    string = (struct string){""};
    string_add(&string, "%d request%s in units of %d", requests.count, plural(requests.count),
               requests.unit);
    for (int i = 0; i < requests.count && requests.count <= 5; i++)
        string_add(&string, "%s %d", i == 0 ? ", of length" : ",", requests.lengths[i]);
    return string.text;
}

static void for_many_requests(void (*expect)(struct requests))
{
    struct generator numbers = {check_seed()};
    const int units[] = {16, 2048, 1, generator_between(&numbers, 17, 999), MAX_TOKENS};
    const int counts[] = {1, 2, 5, 0, generator_between(&numbers, 6, 999), MAX_REQUESTS};
    for (int i = 0; i < COUNT(counts); i++)
        for (int j = 0; j < COUNT(units); j++)
            expect(make_requests(counts[i], units[j], &numbers));
}

static void expect_waste(struct requests requests)
{
    check_trying("asking what is wasted on %s", describe(requests));
    int64_t wanted = 0;
    for (int i = 0; i < requests.count; i++)
        wanted += spare[i];
    const int64_t got = wasted_slots(requests);
    CHECK(got == wanted, "Expected %" PRId64 " wasted slots, but got %" PRId64 ".\n%s", wanted, got,
          wanted > INT_MAX ? "The sum does not fit in an int."
                           : "Only a request's last unit has spare slots, and none if it is full.");
}

TEST(waste, 5, "wasted_slots counts the slots that are given out but not used")
{
    for_many_requests(expect_waste);
}

static void expect_admitted(struct requests requests, int64_t slots, int wanted)
{
    check_trying("offering %" PRId64 " slots to %s", slots, describe(requests));
    const int got = requests_that_fit(requests, slots);
    CHECK(got == wanted,
          "Expected %d to fit, but got %d. Each takes whole units, an exact fit counts,\n"
          "and none may pass one that does not fit.",
          wanted, got);
}

static void expect_admissions(struct requests requests)
{
    int64_t taken = 0;
    for (int i = 0; i < requests.count; i++) {
        taken += lengths[i] + spare[i];
        if (i < 20 || i == requests.count / 2 || i == requests.count - 1) {
            expect_admitted(requests, taken, i + 1);
            expect_admitted(requests, taken - 1, i);
        }
    }
    expect_admitted(requests, 0, 0);
    expect_admitted(requests, (int64_t)1 << 40, requests.count);
}

TEST(admission, 5, "requests_that_fit admits requests in order until one does not fit")
{
    for_many_requests(expect_admissions);
}
