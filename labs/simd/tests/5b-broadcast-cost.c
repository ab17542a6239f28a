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
    check_runs(&LONG_ROWS, "Does each row go to vector_add, and does that pass add_cost?");
    check_runs(&SHORT_AXES, "The last axis is short: merge the axes that form one run.");
}
