/* Sets of outcomes, and the check that the student's machine reaches exactly such a set. */
#ifndef OUTCOMES_H
#define OUTCOMES_H

#include "check.h"
#include "pages.h"

enum {
    MAX_OUTCOMES = 512
};

struct outcomes {
    int count;
    struct outcome each[MAX_OUTCOMES];
};

static inline bool outcomes_have(const struct outcomes *set, const struct outcome *pattern)
{
    for (int i = 0; i < set->count; i++)
        if (outcome_fits(&set->each[i], pattern))
            return true;
    return false;
}

static inline void outcomes_add(struct outcomes *set, const struct outcome *outcome)
{
    for (int i = 0; i < set->count; i++)
        if (memcmp(&set->each[i], outcome, sizeof *outcome) == 0)
            return;
    CHECK(set->count < MAX_OUTCOMES, "One small program has over %d outcomes.", MAX_OUTCOMES);
    set->each[set->count++] = *outcome;
}

/* Ends the test with the page, the program, and the run that leads to the node. */
static inline void fail_with_run(struct string *page, const struct search *search, int node)
{
    string_add(page, "\n");
    page_program(page, search->program);
    if (node == 0) {
        string_add(page, "\nNo move was made.");
    } else {
        string_add(page, "\nYour machine gets there like this, under %s:\n",
                   MODEL_NAMES[search->model]);
        page_run(page, search, node);
    }
    check_fail(__FILE__, __LINE__, "%s", page->text);
}

/* As search_run, but a machine that breaks the search fails the test. */
static inline void search_soundly(struct search *search, const struct program *program,
                                  enum model model)
{
    search_run(search, program, model);
    if (search->fault) {
        struct string page = {""};
        string_add(&page, "%s", search->fault);
        fail_with_run(&page, search, search->faulty_node);
    }
}

static inline void list_reached(struct outcomes *set, const struct program *program,
                                enum model model)
{
    struct search search;
    search_soundly(&search, program, model);
    set->count = 0;
    for (int node = 0; node < search.count; node++) {
        if (search.nodes[node].final) {
            const struct outcome outcome = search_outcome(&search, node);
            outcomes_add(set, &outcome);
        }
    }
    search_free(&search);
}

/* `rule` says why other outcomes are forbidden. */
static inline void expect_only(const struct search *search, const struct outcomes *allowed,
                               const char *rule)
{
    for (int node = 0; node < search->count; node++) {
        if (!search->nodes[node].final)
            continue;
        const struct outcome outcome = search_outcome(search, node);
        bool known = false;
        for (int i = 0; i < allowed->count && !known; i++)
            known = outcome_fits(&outcome, &allowed->each[i]);
        if (known)
            continue;
        struct string page = {""};
        string_add(&page, "%s forbids the outcome", MODEL_NAMES[search->model]);
        page_outcome(&page, search->program, &outcome);
        string_add(&page, ", but your machine reaches it.\n%s", rule);
        fail_with_run(&page, search, node);
    }
}

/* `rule` says why these outcomes are allowed. */
static inline void expect_all(const struct search *search, const struct outcomes *allowed,
                              const char *rule)
{
    for (int i = 0; i < allowed->count; i++) {
        if (search_find(search, &allowed->each[i]) != NONE)
            continue;
        struct string page = {""};
        string_add(&page, "%s allows the outcome", MODEL_NAMES[search->model]);
        page_outcome(&page, search->program, &allowed->each[i]);
        string_add(&page, ", but no run of your machine reaches it.\n%s\n", rule);
        page_program(&page, search->program);
        check_fail(__FILE__, __LINE__, "%s", page.text);
    }
}

#endif
