/* Task 3: the fewest fences, by a recursive search with a growing budget. */
#include "fences.h"

#include "search.h"

/* Tries every way to add `left` fences, from instruction `first` of `core` on. */
static bool add_fences(const struct program *program, enum model model,
                       const struct outcome *unwanted, struct fences *fences, int core, int first,
                       int left)
{
    if (left == 0) {
        const struct program fenced = with_fences(program, fences);
        return !can_end_in(&fenced, model, unwanted);
    }
    for (int c = core; c < program->cores; c++) {
        for (int i = c == core ? first : 0; i < program->length[c] - 1; i++) {
            fences->after[c][i] = true;
            if (add_fences(program, model, unwanted, fences, c, i + 1, left - 1))
                return true;
            fences->after[c][i] = false;
        }
    }
    return false;
}

bool fences_place(const struct program *program, enum model model, const struct outcome *unwanted,
                  struct fences *fences)
{
    *fences = (struct fences){0};
    for (int budget = 0; budget <= 8; budget++)
        if (add_fences(program, model, unwanted, fences, 0, 0, budget))
            return true;
    return false;
}
