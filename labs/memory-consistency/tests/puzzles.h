/* A puzzle is a program with an outcome to rule out. Here is what any answer to one must satisfy.
 */
#ifndef PUZZLES_H
#define PUZZLES_H

#include "fences.h"
#include "outcomes.h"
#include "programs.h"

enum {
    IMPOSSIBLE = -1, /* In place of a number of fences. */
    MAX_DRAWS = 2000
};

struct puzzle {
    struct program program;
    enum model model;
    struct outcome unwanted;
};

/* A source of truth about the models: it fills the set with a program's outcomes. */
typedef void lister(struct outcomes *set, const struct program *program, enum model model);

/* Draws programs until one has an outcome that the model allows and SC does not. */
static inline struct puzzle any_puzzle(struct generator *numbers, enum model model, lister *list)
{
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        const struct program program = any_program(numbers, 2 + draw % 2);
        struct outcomes weak;
        struct outcomes strict;
        list(&weak, &program, model);
        list(&strict, &program, SC);
        const int start = any_below(numbers, MAX_OUTCOMES);
        for (int i = 0; i < weak.count; i++) {
            const struct outcome *outcome = &weak.each[(start + i) % weak.count];
            if (!outcomes_have(&strict, outcome))
                return (struct puzzle){program, model, *outcome};
        }
    }
    check_fail(__FILE__, __LINE__, "No program has more outcomes under %s than under SC.",
               MODEL_NAMES[model]);
}

static inline bool rules_out(const struct puzzle *puzzle, const struct fences *fences, lister *list)
{
    const struct program fenced = with_fences(&puzzle->program, fences);
    struct outcomes outcomes;
    list(&outcomes, &fenced, puzzle->model);
    return !outcomes_have(&outcomes, &puzzle->unwanted);
}

static inline struct string page_of(const struct puzzle *puzzle)
{
    struct string page = {""};
    string_add(&page, "The outcome to rule out under %s is", MODEL_NAMES[puzzle->model]);
    page_outcome(&page, &puzzle->program, &puzzle->unwanted);
    string_add(&page, ", in");
    page_program(&page, &puzzle->program);
    return page;
}

/* Calls the student's function, on a placement that starts out full. Returns the number of fences.
 */
static inline int ask_for_fences(const struct puzzle *puzzle, bool possible, struct fences *fences)
{
    for (int core = 0; core < MOST_CORES; core++)
        for (int i = 0; i < MOST_INSTRUCTIONS; i++)
            fences->after[core][i] = true;
    struct puzzle given = *puzzle;
    const bool found = fences_place(&given.program, given.model, &given.unwanted, fences);
    CHECK(memcmp(&given, puzzle, sizeof given) == 0,
          "fences_place changed the program or the outcome, which are const.");
    CHECK(
        found == possible, "%s%s", page_of(puzzle).text,
        found
            ? "fences_place returned true, but even SC allows that outcome, so no fence can help."
            : "fences_place returned false, but SC forbids that outcome, so enough fences do too.");
    if (!found)
        return IMPOSSIBLE;

    int count = 0;
    for (int core = 0; core < MOST_CORES; core++) {
        for (int i = 0; i < MOST_INSTRUCTIONS; i++) {
            CHECK(!fences->after[core][i] || i < puzzle->program.length[core],
                  "%safter[%d][%d] is true, but there is no such instruction. Clear all of *fences "
                  "first.",
                  page_of(puzzle).text, core, i);
            count += fences->after[core][i];
        }
    }
    return count;
}

/* Judges on the student's machine, whose run then shows how the outcome gets through. */
static inline void expect_enough(const struct puzzle *puzzle, const struct fences *fences)
{
    const struct program fenced = with_fences(&puzzle->program, fences);
    struct search search;
    search_soundly(&search, &fenced, puzzle->model);
    const int node = search_find(&search, &puzzle->unwanted);
    if (node != NONE) {
        struct string page = {""};
        string_add(&page, "Your fences do not rule out");
        page_outcome(&page, &fenced, &puzzle->unwanted);
        string_add(&page, ". With them, the program is:");
        fail_with_run(&page, &search, node);
    }
    search_free(&search);
}

static inline void expect_none_spare(const struct puzzle *puzzle, const struct fences *fences,
                                     lister *list)
{
    for (int core = 0; core < puzzle->program.cores; core++) {
        for (int i = 0; i < puzzle->program.length[core]; i++) {
            struct fences fewer = *fences;
            fewer.after[core][i] = false;
            if (!fences->after[core][i] || !rules_out(puzzle, &fewer, list))
                continue;
            const struct program fenced = with_fences(&puzzle->program, fences);
            struct string page = page_of(puzzle);
            string_add(&page, "Your placement does that, but works without core %d's fence after ",
                       core);
            page_instruction(&page, puzzle->program.code[core][i]);
            string_add(&page, " too:");
            page_program(&page, &fenced);
            check_fail(__FILE__, __LINE__, "%s", page.text);
        }
    }
}

#endif
