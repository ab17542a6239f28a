/* Task 2: the search as a loop, in a fixed buffer. */
#include "searches.h"

TASK(2);
CHECKER(cuda);

static const struct rung stack = {"search_stack", stack_bytes, search_stack, false};

TEST(stack_known_graphs, 8, "search_stack is right on graphs whose counts have a formula")
{
    expect_known_graphs(stack);
}

TEST(stack_any_graph, 12, "it agrees with the serial search, for any roots and workers")
{
    expect_random_graphs(stack);
}

TEST(stack_adds, 3, "it adds to a tally that needs 64 bits")
{
    expect_adds(stack);
}

TEST(stack_fixed_buffer, 12, "a deep or wide search fits in max_bytes")
{
    expect_few_bytes_for_any_shape(stack);
    expect_deep(stack, 3);
    const long shallow = kernels_launches().stack_bytes;
    expect_deep(stack, 18);
    const long deep = kernels_launches().stack_bytes;
    /* Fifteen more calls need at least a return address and an argument each. */
    CHECK(deep - shallow < 15L * 16,
          "The result is right, but a thread's call stack has %ld bytes here, and %ld in a\n"
          "shallow tree. Does it recurse? Use a loop, and keep the chosen vertices in the scratch.",
          deep, shallow);
    expect_wide(stack);
}
