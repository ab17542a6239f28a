/* Counts down through every set of gaps, as a bit mask. Of those that tie, it finds late fences. */
#include "fences.h"

#include "search.h"

#include <limits.h>

static struct fences from_mask(const struct program *program, unsigned mask)
{
    struct fences fences = {0};
    for (int core = 0; core < program->cores; core++)
        for (int i = 0; i + 1 < program->length[core]; i++, mask >>= 1)
            fences.after[core][i] = mask & 1;
    return fences;
}

bool fences_place(const struct program *program, enum model model, const struct outcome *unwanted,
                  struct fences *fences)
{
    if (can_end_in(program, SC, unwanted))
        return false;
    int gaps = 0;
    for (int core = 0; core < program->cores; core++)
        gaps += program->length[core] - 1;
    int fewest = INT_MAX;
    for (unsigned mask = 1U << gaps; mask-- > 0;) {
        if (__builtin_popcount(mask) >= fewest)
            continue;
        const struct fences tried = from_mask(program, mask);
        const struct program fenced = with_fences(program, &tried);
        if (!can_end_in(&fenced, model, unwanted)) {
            *fences = tried;
            fewest = __builtin_popcount(mask);
        }
    }
    return true;
}
