/* The raw results in an output folder: results/LAB/STUDENT.json, and earlier runs under earlier/.
 * autograder/docs/formats.md describes them. */
#ifndef LABKIT_STORE_H
#define LABKIT_STORE_H

#include "intake.h"

#include <jansson.h>

enum {
    STORE_FORMAT = 1
};

/* Makes the folder, and keeps other graders out of it until this program ends. */
void store_lock(const char *out);

/* A record of what was handed in. The caller adds "run" or "problem" to it. */
json_t *store_new_record(const char *student, const char *lab, const char *isolation,
                         const struct intake *intake);

/* Any bytes as a JSON string. Those that are not printable UTF-8 become \xNN. */
json_t *store_string(const char *bytes);

/* Reads a runner's result file. NULL if it is absent or malformed. */
json_t *store_read_run(const char *path, const char *lab);

void store_save(const char *out, const char *student, const char *lab, const json_t *record);

/* An array of every current record, by lab and then student. */
json_t *store_load(const char *out);

/* A member that is a string, or "". */
const char *store_text(const json_t *object, const char *key);

/* A member that is an integer, or 0. */
long store_number(const json_t *object, const char *key);

#endif
