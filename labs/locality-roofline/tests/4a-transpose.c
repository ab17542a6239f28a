/* The results of transpose. */
#include "turning.h"

TASK(4);
CHECKER(plain);

TEST(transpose_results, 3, "the transpose is right for every shape")
{
    try_awkward_shapes(&turning);
}
