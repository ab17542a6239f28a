/* Task 5: a tile without bank conflicts. */
#include "transposes.h"

TASK(5);
CHECKER(cuda);

TEST(padded_transposes, 5, "transpose_padded is right for any shape")
{
    expect_awkward_shapes(through_tile<transpose_padded>);
    expect_largest_shapes(transpose_padded);
}

TEST(padded_no_conflicts, 10, "it is coalesced, and free of bank conflicts")
{
    expect_measured(through_tile<transpose_padded>, ROWS, COLUMNS);
    expect_coalesced(BYTES, BYTES);
    expect_few_conflicts();
}
