/* Ruling out an outcome with as few fences as possible. */
#ifndef FENCES_H
#define FENCES_H

#include "litmus.h"

/* after[c][i] asks for a fence after instruction i of core c. */
struct fences {
    bool after[MOST_CORES][MOST_INSTRUCTIONS];
};

/* Fills all of *fences with a placement under which no run of the program, in that model, ends in
 * an outcome that fits `unwanted`, and returns true. No placement that does so has fewer fences; of
 * those that tie, any will do. If there is no such placement, returns false, and *fences may hold
 * anything.
 *
 * The program has at most 9 instructions, and 1 to 5 on each core. Some may be fences already,
 * which are free. The tests judge a placement on your machine of task 2, after they have checked
 * that. */
bool fences_place(const struct program *program, enum model model, const struct outcome *unwanted,
                  struct fences *fences);

/* The program with those fences put in. */
static inline struct program with_fences(const struct program *program, const struct fences *fences)
{
    struct program fenced = {.cores = program->cores};
    for (int core = 0; core < program->cores; core++) {
        for (int i = 0; i < program->length[core]; i++) {
            fenced.code[core][fenced.length[core]++] = program->code[core][i];
            if (fences->after[core][i])
                fenced.code[core][fenced.length[core]++] = (struct instruction){.operation = FENCE};
        }
    }
    return fenced;
}

#endif
