/* The cost of broadcast_add, where its data lie in long runs. */
#include "broadcasting.h"
#include "costs.h"

TASK(5);
CHECKER(cachegrind);

static void check_runs(const struct addition *addition, const char *advice)
{
    struct call call = call_start(addition, STAGGERED);
    const struct cache_counts counts = cachegrind_count(call_broadcast, &call);
    call_finish(&call);
    check_in_vectors((struct cost){counts, call.count}, advice);
}

TEST(broadcast_runs, 0, "contiguous runs are added in vectors (stretch)")
{
    static const struct addition rows = {
        "a matrix and a row",
        {2, {10, 1003}},
        {{{2, {10, 1003}}, {1003, 1}, {1003, 1}}, {{1, {1003}}, {1}, {0, 1}}}};
    static const struct addition short_axes = {
        "both are contiguous",
        {4, {1667, 2, 1, 3}},
        {{{4, {1667, 2, 1, 3}}, {6, 3, 3, 1}, {6, 3, 0, 1}},
         {{4, {1667, 2, 1, 3}}, {6, 3, 7, 1}, {6, 3, 0, 1}}}};
    check_runs(&rows, "Does each row go to vector_add, and does that pass add_cost?");
    check_runs(&short_axes, "The last axis is short: merge the axes that form one run.");
}
