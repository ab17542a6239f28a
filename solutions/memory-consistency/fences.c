/* Task 3: the fewest fences, by trying placements in order of size. */
#include "fences.h"

#include "search.h"

struct gap {
    int core;
    int after;
};

struct problem {
    const struct program *program;
    enum model model;
    const struct outcome *unwanted;
    struct gap gaps[MOST_CORES * MOST_INSTRUCTIONS];
    int gap_count;
};

/* A fence only waits for stores. Moving it back past a load to the store before never weakens it,
 * so the gaps just after a store are enough. One after a core's last instruction holds nothing up.
 */
static void list_gaps(struct problem *problem)
{
    const struct program *program = problem->program;
    for (int core = 0; core < program->cores; core++)
        for (int i = 0; i + 1 < program->length[core]; i++)
            if (program->code[core][i].operation == STORE)
                problem->gaps[problem->gap_count++] = (struct gap){core, i};
}

/* Tries each way to add `left` fences from gap `first` on, and keeps the first that works. */
static bool add_fences(const struct problem *problem, int first, int left, struct fences *fences)
{
    if (left == 0) {
        const struct program fenced = with_fences(problem->program, fences);
        return !can_end_in(&fenced, problem->model, problem->unwanted);
    }
    for (int i = first; i < problem->gap_count; i++) {
        const struct gap gap = problem->gaps[i];
        fences->after[gap.core][gap.after] = true;
        if (add_fences(problem, i + 1, left - 1, fences))
            return true;
        fences->after[gap.core][gap.after] = false;
    }
    return false;
}

bool fences_place(const struct program *program, enum model model, const struct outcome *unwanted,
                  struct fences *fences)
{
    struct problem problem = {.program = program, .model = model, .unwanted = unwanted};
    list_gaps(&problem);
    *fences = (struct fences){0};
    for (int count = 0; count <= problem.gap_count; count++)
        if (add_fences(&problem, 0, count, fences))
            return true;
    return false;
}
