/* Task 3. */
#include "choices.h"

TASK(3);
CHECKER(plain);

TEST(size_for_registers, 5, "the best block size depends on the registers and the GPU")
{
    for (const struct choice *choice = WITHOUT_SHARED; choice->gpu; choice++)
        expect_choice(choice);
}

TEST(size_for_shared, 5, "shared memory may grow with the block, until no size fits")
{
    for (const struct choice *choice = WITH_SHARED; choice->gpu; choice++)
        expect_choice(choice);
}
