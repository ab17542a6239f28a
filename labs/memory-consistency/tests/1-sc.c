/* Task 1: the machine under sequential consistency. */
#include "cases.h"

TASK(1);
CHECKER(plain);

TEST(sc_own_stores, 4, "under SC, a core sees its own stores")
{
    expect_cases("running", OWN_STORES, SC);
}

TEST(sc_classics, 6, "under SC, litmus tests have the outcomes of their interleavings")
{
    expect_cases("running", ALL_GROUPS, SC);
    print_classics(SC);
}
