/* What a result was graded against, so that two which differ in that are never reported together.
 */
#ifndef LABKIT_BASIS_H
#define LABKIT_BASIS_H

#include "grader/base/members.h"

/* Each string is empty where the record does not say. */
struct basis {
    char *weights; /* The tests' names and points. Empty if there is no result. */
    char *shipped; /* The digests of its two runs. */
    char *hidden;
    char *graded_at;
};

enum likeness {
    SAME_TESTS,
    SAME_WEIGHTS, /* One of them has no digest, so no more can be told. */
    OTHER_TESTS
};

struct basis basis_of(const json_t *record);
void basis_free(struct basis *basis);

/* Both have a result. */
enum likeness basis_compare(const struct basis *one, const struct basis *other, bool with_hidden);

#endif
