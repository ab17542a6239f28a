/* Task 2 on seeded requests. The oracles list every byte that a warp asks for, and play each turn.
 */
#include "check.h"
#include "generator.h"
#include "predict.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

TASK(2);
CHECKER(plain);

enum {
    TRIES = 500,
    LANES = 32,
    BANKS = 32,
    SECTOR_BYTES = 32,
    LARGEST_SIZE = 16,
    BILLION = 1000000000
};

struct request {
    int size;
    long first;
    long stride;
};

/* Short strides come often, since only they let lanes share a sector. */
static struct request any_request(struct generator *numbers, int trial)
{
    static const uint32_t longest[] = {2, 9, 40, 5000, BILLION};
    struct request request = {.size = 1 << generator_below(numbers, 5)};
    request.first = generator_below(numbers, trial % 2 ? BILLION + 1 : 1000);
    request.stride = generator_below(numbers, longest[trial % 5] + 1);
    if (trial % 25 == 24) /* In 32 bits, several lanes would seem to ask for one address. */
        request.stride = 1L << (26 + generator_below(numbers, 4));
    check_trying("reading %d-byte elements from number %ld on, at a stride of %ld", request.size,
                 request.first, request.stride);
    return request;
}

static int compare_longs(const void *left, const void *right)
{
    const long a = *(const long *)left;
    const long b = *(const long *)right;
    return (a > b) - (a < b);
}

/* How many different pieces of memory, of piece_bytes each, hold a byte that is asked for. */
static int pieces_touched(struct request request, int piece_bytes)
{
    long pieces[LANES * LARGEST_SIZE];
    size_t count = 0;
    for (int lane = 0; lane < LANES; lane++)
        for (int byte = 0; byte < request.size; byte++)
            pieces[count++] =
                ((request.first + lane * request.stride) * request.size + byte) / piece_bytes;
    qsort(pieces, count, sizeof *pieces, compare_longs);
    int different = 0;
    for (size_t i = 0; i < count; i++)
        different += i == 0 || pieces[i] != pieces[i - 1];
    return different;
}

static int turns_taken(long stride)
{
    bool served[LANES] = {false};
    int turns = 0;
    for (int waiting = LANES; waiting > 0; turns++) {
        bool busy[BANKS] = {false};
        long serving[BANKS] = {0};
        for (int lane = 0; lane < LANES; lane++) {
            const long wanted = lane * stride;
            const long bank = wanted % BANKS;
            if (served[lane] || (busy[bank] && serving[bank] != wanted))
                continue;
            busy[bank] = served[lane] = true;
            serving[bank] = wanted;
            waiting--;
        }
    }
    return turns;
}

TEST(sectors_predicted, 7, "predict_sectors is right for any request")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct request request = any_request(&numbers, i);
        const int expected = pieces_touched(request, SECTOR_BYTES);
        const int got = predict_sectors(request.size, request.first, request.stride);
        CHECK(got == expected, "Expected %d sector(s), but got %d.", expected, got);
    }
}

TEST(share_predicted, 4, "predict_useful_share is right for any request")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct request request = any_request(&numbers, i);
        const double moved = SECTOR_BYTES * pieces_touched(request, SECTOR_BYTES);
        const double expected = pieces_touched(request, 1) / moved;
        const double got = predict_useful_share(request.size, request.first, request.stride);
        CHECK(fabs(got - expected) < 1e-6, "Expected a share of %g, but got %g.", expected, got);
    }
}

TEST(turns_predicted, 4, "predict_turns is right for any stride")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const long stride = i == 0 ? 0 : generator_below(&numbers, i % 2 ? BILLION + 1 : 1000);
        check_trying("using floats in shared memory at a stride of %ld", stride);
        const int expected = turns_taken(stride);
        const int got = predict_turns(stride);
        CHECK(got == expected, "Expected %d turn(s), but got %d.", expected, got);
    }
}
