/* Task 1 on seeded programs. */
#include "agreement.h"

TASK(1);
CHECKER(plain);

TEST(sc_own_stores, 4, "under SC, a core sees its own stores, whatever they are")
{
    expect_renamed_cases(OWN_STORES, SC);
}

TEST(sc_classics, 6, "any program has the right outcomes under SC")
{
    expect_renamed_cases(ALL_GROUPS, SC);
    expect_agreement(SC);
}
