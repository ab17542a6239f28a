/* The results of transpose, on seeded shapes. */
#include "shapes.h"
#include "tests/turning.h"

TASK(4);
CHECKER(plain);

TEST(transpose_results, 3, "the transpose is right for every shape")
{
    try_seeded_shapes(&turning, EXACT);
}
