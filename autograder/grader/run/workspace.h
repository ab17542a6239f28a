/* A folder of sources, tried through the lab's own Makefile. */
#ifndef LABKIT_WORKSPACE_H
#define LABKIT_WORKSPACE_H

#include "batch.h"

/* A copy of the sources in the scratch folder, with all that has been built from them. The hidden
 * run uses what the shipped one built, and so must come after it. */
struct workspace {
    const struct batch *batch;
    char *sources;
    struct names files; /* From `sources`. Some may be absent. */
    char *name;         /* Of its folder in the scratch folder. */
    char *folder;       /* The whole path. */
    bool is_used;
};

struct suite_result {
    json_t *outcome; /* The runner's result, or a benchmark's tables. NULL if there is none. */
    bool stopped;    /* It used too much disk. */
    struct text log; /* The start of what make printed. */
};

/* A record's hand-in; or the lab's files in `folder` of the kit, which is "solutions" or "labs".
 * Sources that are not there are left to the runner to report. */
struct workspace workspace_for_record(const struct batch *batch, const json_t *record);
struct workspace workspace_for_control(const struct batch *batch, const char *folder);
void workspace_remove(struct workspace *workspace);

/* `shipped` is NULL to run the shipped tests, and their outcome to run the hidden ones. */
struct suite_result workspace_test(struct workspace *workspace, const json_t *shipped);

/* The benchmark, which is killed after that many seconds. */
struct suite_result workspace_benchmark(struct workspace *workspace, long seconds);

void suite_result_free(struct suite_result *result);

#endif
