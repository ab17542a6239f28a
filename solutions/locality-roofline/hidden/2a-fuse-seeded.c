/* The results of combine, on seeded shapes. */
#include "shapes.h"
#include "tests/combining.h"

TASK(2);
CHECKER(plain);

TEST(fuse_results, 2, "E = D + (A + B) * C is right for every length")
{
    try_seeded_shapes(&combining, EXACT);
}
