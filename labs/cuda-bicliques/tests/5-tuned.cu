/* Task 5, a stretch. Only `make bench` can say how fast it is. */
#include "searches.h"

TASK(5);
CHECKER(cuda);

static const struct rung tuned = {"search_tuned", tuned_bytes, search_tuned, true};

TEST(tuned_any_graph, 0, "search_tuned agrees with the serial search")
{
    kernels_interleave_warps();
    expect_known_graphs(tuned);
    expect_random_graphs(tuned);
    expect_adds(tuned);
}
