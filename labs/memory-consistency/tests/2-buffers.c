/* Task 2: the machine under TSO and PSO. */
#include "cases.h"
#include "fences.h"
#include "programs.h"

TASK(2);
CHECKER(plain);

enum {
    PROGRAMS = 40
};

TEST(tso_own_stores, 6, "under TSO, a core sees its own stores before others do")
{
    expect_cases("running", OWN_STORES, TSO);
}

TEST(tso_classics, 6, "TSO allows store buffering's two zeros, but no stale message")
{
    expect_cases("running", CLASSICS, TSO);
    print_classics(TSO);
}

TEST(tso_in_order, 4, "under TSO, a long buffer drains in order")
{
    expect_cases("running", ORDER | CLASSICS, TSO);
}

TEST(tso_fences, 5, "a fence waits for its own core's buffer, and for no other")
{
    expect_cases("running", FENCED, TSO);
}

TEST(pso_classics, 8, "PSO reorders stores to different locations, and so allows a stale message")
{
    expect_cases("running", ALL_GROUPS, PSO);
    print_classics(PSO);
}

static void expect_as_under_sc(const struct program *program, const char *rule)
{
    struct outcomes under_sc;
    list_reached(&under_sc, program, SC);
    for (enum model model = TSO; model < MODELS; model++) {
        struct search search;
        search_soundly(&search, program, model);
        expect_only(&search, &under_sc, rule);
        expect_all(&search, &under_sc, "Your machine reaches it under SC.");
        search_free(&search);
    }
}

static void expect_nested(const struct program *program)
{
    for (enum model model = TSO; model < MODELS; model++) {
        struct outcomes stricter;
        struct search search;
        list_reached(&stricter, program, model - 1);
        search_soundly(&search, program, model);
        expect_all(&search, &stricter, "Your machine reaches it under a stricter model.");
        search_free(&search);
    }
}

TEST(models_nest, 6, "on any program a weaker model only adds outcomes, and fences take them away")
{
    expect_right_machine(PSO);
    struct fences everywhere;
    for (int core = 0; core < MOST_CORES; core++)
        for (int i = 0; i < MOST_INSTRUCTIONS; i++)
            everywhere.after[core][i] = true;

    struct generator numbers = {check_seed()};
    for (int i = 1; i <= PROGRAMS; i++) {
        check_trying("comparing the models on seeded program %d", i);
        const int locations = 1 + i % LOCATIONS;
        const struct program program = any_program(&numbers, locations);
        const struct program fenced = with_fences(&program, &everywhere);
        expect_nested(&program);
        if (locations == 1)
            expect_as_under_sc(&program, "With one location, every model has the outcomes of SC.");
        else
            expect_as_under_sc(&fenced,
                               "With a fence everywhere, every model has the outcomes of SC.");
    }
}
