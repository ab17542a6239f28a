/* Picks a lab's files out of one student's hand-in, and repairs what can be repaired for certain.
 */
#ifndef LABKIT_INTAKE_H
#define LABKIT_INTAKE_H

#include "gather.h"
#include "grader/run/plan.h"

struct taken {
    char *name; /* In the folder that is kept: queue.c, answers.md, plots/x.svg, original/queue.c */
    struct text contents;
    bool is_source;
};

struct intake {
    struct taken *taken;
    size_t count;
    struct names sources; /* For each source taken, its path within the hand-in. */
    struct names notes;   /* Repairs, and what else the TA should know. */
    struct text problem;  /* Why there is nothing to grade. Empty if there is something. */
};

struct intake intake_take(const struct plan *plan, const struct part *parts, size_t count);
void intake_free(struct intake *intake);

#endif
