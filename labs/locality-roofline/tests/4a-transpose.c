/* The results of transpose. */
#include "results.h"
#include "turning.h"

TASK(4);
CHECKER(plain);

TEST(transpose_results, 3, "the transpose is right for every shape")
{
    try_results(&turning);
    try_shape(&turning, PRIME_ROWS, PRIME_COLUMNS, EXACT);
    try_shape(&turning, CONFLICT_SIDE, CONFLICT_SIDE, EXACT);
    try_huge_shapes(&turning, HUGE_SIDE, HUGE_SIDE);
}
