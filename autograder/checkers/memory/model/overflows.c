/* A 32-bit counter is bound to overflow if it rises by one again and again, while the only
 * comparisons that could end that are of numbers too far apart to meet first. A loop that empties
 * its counters in time has to compare something nearer, and so is never blamed. */
#include "overflows.h"

#include "checkers/memory/counts.h"
#include "checkers/threads/model/model.h"

enum {
    ROUNDS_OF_PROOF = 200
};

static bool is_watching;

/* The least difference in any comparison since the counter was last written. */
static uint64_t nearest;

static struct {
    const void *address;
    uint32_t value;
    uint64_t nearest; /* In the round before. */
    int rounds;
} counter;

void memory_watch_counters(void)
{
    is_watching = true;
}

void overflows_write(const void *address, size_t size, struct site site)
{
    if (!is_watching || size != sizeof counter.value)
        return;
    if (address != counter.address && counter.address && nearest > UINT32_MAX)
        return;
    uint32_t value;
    memcpy(&value, address, sizeof value);
    const bool is_steady = address == counter.address && value == counter.value + 1 &&
                           nearest < counter.nearest &&
                           nearest / (counter.nearest - nearest) > UINT32_MAX;
    counter.rounds = is_steady ? counter.rounds + 1 : 0;
    counter.address = address;
    counter.value = value;
    counter.nearest = nearest;
    nearest = UINT64_MAX;
    if (counter.rounds == ROUNDS_OF_PROOF)
        fault_raise_as(
            FINDING_MISUSE, site.address,
            "Counter too narrow. It has 32 bits, and this loop is set to add to it over "
            "2^32 times:\n%sUse a long, or add it to a wider total before it overflows.\n",
            describe_thread(model.self, "counts", site, ""));
}

/* Each passes the call on to the sanitizer. Only 64-bit numbers can be far enough apart. */
#define COMPARISON(name, left_type, right_type, difference)                                        \
    void __sanitizer_cov_trace_##name(left_type left, right_type right);                           \
    HOOK(void, wrapped___sanitizer_cov_trace_##name, left_type left, right_type right)             \
    {                                                                                              \
        if (is_watching && (difference) < nearest)                                                 \
            nearest = (difference);                                                                \
        __sanitizer_cov_trace_##name(left, right);                                                 \
    }

static uint64_t distance(uint64_t left, uint64_t right)
{
    return left - right < right - left ? left - right : right - left;
}

COMPARISON(cmp8, uint64_t, uint64_t, distance(left, right))
COMPARISON(const_cmp8, uint64_t, uint64_t, distance(left, right))
COMPARISON(cmp4, uint32_t, uint32_t, 0)
COMPARISON(const_cmp4, uint32_t, uint32_t, 0)
COMPARISON(cmp2, uint16_t, uint16_t, 0)
COMPARISON(const_cmp2, uint16_t, uint16_t, 0)
COMPARISON(cmp1, uint8_t, uint8_t, 0)
COMPARISON(const_cmp1, uint8_t, uint8_t, 0)
COMPARISON(switch, uint64_t, const uint64_t *, 0)
