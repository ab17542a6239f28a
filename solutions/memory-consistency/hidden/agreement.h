/* The student's machine against the oracle, on seeded programs. */
#ifndef AGREEMENT_H
#define AGREEMENT_H

#include "oracle.h"
#include "tests/puzzles.h"

enum {
    PROGRAMS = 80
};

/* Under a weak model, one program in eight is drawn until it tells that model from SC. */
static inline void expect_agreement(enum model model)
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < PROGRAMS; i++) {
        check_trying("running seeded program %d under %s", i + 1, MODEL_NAMES[model]);
        const struct program program = model != SC && i % 8 == 0
                                           ? any_puzzle(&numbers, model, list_allowed).program
                                           : any_program(&numbers, 1 + i % LOCATIONS);
        struct outcomes allowed;
        struct search search;
        list_allowed(&allowed, &program, model);
        search_soundly(&search, &program, model);
        expect_only(&search, &allowed, "machine.h has the rules.");
        expect_all(&search, &allowed, "machine.h has the rules.");
        search_free(&search);
    }
}

#endif
