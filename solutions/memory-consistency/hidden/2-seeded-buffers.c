/* Task 2 on the known cases, renamed, so that no rule is left to the draw, and on seeded programs.
 */
#include "agreement.h"

TASK(2);
CHECKER(plain);

TEST(tso_own_stores, 6, "under TSO, a core sees its own stores, whatever they are")
{
    expect_renamed_cases(OWN_STORES, TSO);
}

TEST(tso_classics, 6, "the classics have their outcomes under TSO, whatever the names")
{
    expect_renamed_cases(CLASSICS, TSO);
}

TEST(tso_in_order, 4, "under TSO, any long buffer drains in order")
{
    expect_renamed_cases(ORDER | CLASSICS, TSO);
}

TEST(tso_fences, 5, "a fence waits for its own core's buffer, whatever it holds")
{
    expect_renamed_cases(FENCED, TSO);
}

TEST(pso_classics, 8, "any program has the right outcomes under PSO")
{
    expect_renamed_cases(ALL_GROUPS, PSO);
    expect_agreement(PSO);
}

TEST(models_nest, 6, "any program has the right outcomes under every model")
{
    expect_right_machine(PSO);
    for (enum model model = SC; model < MODELS; model++)
        expect_agreement(model);
}
