/* A 32-bit counter is bound to overflow if it rises by one again and again, while the only
 * comparisons that could end that are of numbers too far apart to meet first. A loop that empties
 * its counters in time has to compare something nearer, and so is never blamed. */
#include "overflows.h"

#include "checkers/core/sanitizer/sanitizer.h"
#include "checkers/memory/counts.h"
#include "checkers/threads/model/model.h"

#include <sys/param.h>

enum {
    ROUNDS_OF_PROOF = 200
};

/* The least difference in any comparison since the counter was last written. */
static uint64_t nearest;

static struct {
    const void *address;
    uint32_t value;
    uint64_t nearest; /* In the round before. */
    int rounds;
} counter;

static void measure_distance(uint64_t left, uint64_t right)
{
    nearest = MIN(nearest, MIN(left - right, right - left));
}

void memory_watch_counters(void)
{
    sanitizer_on_compare = measure_distance;
}

void overflows_write(const void *address, size_t size, struct site site)
{
    if (sanitizer_on_compare != measure_distance || size != sizeof counter.value)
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

/* The sanitizer passes over comparisons of one or two bytes. */
HOOK(void, wrapped___sanitizer_cov_trace_cmp1, void)
{
    nearest = 0;
}
SAME_HOOK(wrapped___sanitizer_cov_trace_cmp2, wrapped___sanitizer_cov_trace_cmp1);
SAME_HOOK(wrapped___sanitizer_cov_trace_const_cmp1, wrapped___sanitizer_cov_trace_cmp1);
SAME_HOOK(wrapped___sanitizer_cov_trace_const_cmp2, wrapped___sanitizer_cov_trace_cmp1);
