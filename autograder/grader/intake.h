/* Finds a lab's files in one student's folder. Nothing else in it is ever read. */
#ifndef LABKIT_INTAKE_H
#define LABKIT_INTAKE_H

#include "kit.h"

struct intake {
    struct names sources; /* For each file taken, its path within the student's folder. */
    struct names notes;   /* What the TA should know. */
    struct text problem;  /* Why there is nothing to grade. Empty if there is something. */
};

/* Copies those of `wanted` that it finds below `folder` into `destination`. */
struct intake intake_take(const char *folder, const struct names *wanted, const struct kit *kit,
                          const char *lab, const char *destination);
void intake_free(struct intake *intake);

#endif
