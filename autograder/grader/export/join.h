/* Which student each row of a gradebook stands for. */
#ifndef LABKIT_JOIN_H
#define LABKIT_JOIN_H

#include "gradebook.h"

struct join {
    long *entries; /* For each place: an entry of the roll, NOBODY_FOUND or SEVERAL_FOUND. */
    int *rows;     /* For each entry: how many places fit it. */
};

struct join join_make(const struct gradebook *book, const struct lab_roll *lab);
void join_free(struct join *join);

#endif
