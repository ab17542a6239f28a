/* What is to be run for one lab, and whether a record still needs it. Each suite has a digest of
 * all that its outcome depends on besides the hand-in, and a record says which digest it was run
 * for. */
#ifndef LABKIT_PLAN_H
#define LABKIT_PLAN_H

#include "grader/base/kit.h"
#include "grader/store/store.h"

struct plan {
    const struct kit *kit;
    const char *lab;
    const char *toolchain;
    long seed;
    struct manifest manifest;
    struct names hidden_files;  /* Names in solutions/LAB/hidden/. */
    char *digests[SUITE_COUNT]; /* NULL for a suite that is not to be run. */
};

/* The first line of the compiler's --version, for the caller to free. */
char *plan_toolchain(void);

struct plan plan_make(const struct kit *kit, const char *lab, const char *toolchain, long seed,
                      bool hidden, bool timed);
void plan_free(struct plan *plan);

bool plan_wants(const struct plan *plan, const json_t *record, enum suite suite);

/* Whether a test with points timed out, and has yet to be tried alone. */
bool plan_wants_retry(const struct plan *plan, const json_t *record, enum suite suite);

/* Whether it wants either suite of tests. */
bool plan_wants_tests(const struct plan *plan, const json_t *record);

bool plan_wants_anything(const struct plan *plan, const json_t *record);

void plan_mark_done(const struct plan *plan, json_t *record, enum suite suite);

/* Those of the students, by their records in the folder `store`, of whom `wants` is true. */
struct names plan_select(const struct plan *plan, const char *store, const struct names *students,
                         bool (*wants)(const struct plan *, const json_t *record));

#endif
