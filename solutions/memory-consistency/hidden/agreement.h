/* The student's machine against the oracle, on seeded programs. */
#ifndef AGREEMENT_H
#define AGREEMENT_H

#include "oracle.h"
#include "renaming.h"
#include "tests/cases.h"
#include "tests/puzzles.h"

enum {
    PROGRAMS = 80,
    RENAMINGS = 2
};

static inline void expect_allowed(const struct program *program, enum model model)
{
    struct outcomes allowed;
    struct search search;
    list_allowed(&allowed, program, model);
    search_soundly(&search, program, model);
    expect_only(&search, &allowed, "machine.h has the rules.");
    expect_all(&search, &allowed, "machine.h has the rules.");
    search_free(&search);
}

/* For a test of only some rules, which a program drawn at random would go beyond. */
static inline void expect_renamed_cases(enum group groups, enum model model)
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < RENAMINGS * CASE_COUNT; i++) {
        const struct litmus *litmus = &CASES[i % CASE_COUNT];
        if (!(litmus->group & groups))
            continue;
        check_trying("running \"%s\", renamed, under %s", litmus->name, MODEL_NAMES[model]);
        const struct program program = renamed(&numbers, read_program(litmus->program));
        expect_allowed(&program, model);
    }
}

/* Under a weak model, one program in eight is drawn until it tells that model from SC. */
static inline void expect_agreement(enum model model)
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < PROGRAMS; i++) {
        check_trying("running seeded program %d under %s", i + 1, MODEL_NAMES[model]);
        const struct program program = model != SC && i % 8 == 0
                                           ? any_puzzle(&numbers, model, list_allowed).program
                                           : any_program(&numbers, 1 + i % LOCATIONS);
        expect_allowed(&program, model);
    }
}

#endif
