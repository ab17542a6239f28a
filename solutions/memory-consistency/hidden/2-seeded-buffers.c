/* Task 2 on seeded programs. The known cases come too, so that no rule is left to the draw. */
#include "agreement.h"
#include "tests/cases.h"

TASK(2);
CHECKER(plain);

TEST(seeded_tso, 21, "any program has the right outcomes under TSO")
{
    expect_agreement(TSO);
    expect_cases("running", ALL_GROUPS, TSO);
}

TEST(seeded_pso, 14, "any program has the right outcomes under PSO")
{
    expect_agreement(PSO);
    expect_cases("running", ALL_GROUPS, PSO);
}
