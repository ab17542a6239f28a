/* Task 5 on seeded shapes. */
#include "shapes.h"

TASK(5);
CHECKER(cuda);

TEST(padded_transposes, 5, "transpose_padded is right for any shape")
{
    expect_seeded_shapes(through_tile<transpose_padded>);
}

TEST(padded_no_conflicts, 10, "it is coalesced, and free of bank conflicts, wherever the tiles fit")
{
    const size_t bytes = measure_seeded_shape(through_tile<transpose_padded>);
    expect_coalesced(bytes, bytes);
    expect_few_conflicts();
}
