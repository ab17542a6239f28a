/* Task 1 on seeded programs. */
#include "agreement.h"

TASK(1);
CHECKER(plain);

TEST(seeded_sc, 10, "any program has the right outcomes under SC")
{
    expect_agreement(SC);
}
