/* Every grade of an output folder: its records, joined to the policy and the decisions. The records
 * themselves are large and are not kept; read each with store_read when it is wanted. */
#ifndef LABKIT_ROLL_H
#define LABKIT_ROLL_H

#include "grade.h"
#include "grader/input/keys.h"

/* What a result was graded against, so that two which differ in that are never reported together.
 * Each string is empty where the record does not say. */
struct basis {
    char *weights; /* The tests' names and points. Empty if there is no result. */
    char *shipped; /* The digests of its two runs. */
    char *hidden;
    char *graded_at;
};

struct entry {
    char *student;
    char *name; /* Or "". */
    bool off_roster;
    struct basis basis;
    bool is_outdated; /* Others have since been graded against other tests. */
    long version;     /* Of the hand-in. */
    const struct decision *decided[DECISION_KINDS];
    struct grade grade;
};

struct lab_roll {
    char *lab;
    const struct policy *policy;
    struct entry *entries; /* By student, in byte order. */
    size_t count;
    json_t *index; /* For keys_find, which gives a place in `entries`. */
};

struct roll {
    const char *out;
    const struct course *course;
    struct lab_roll *labs; /* By name. */
    size_t lab_count;
    struct decisions decisions;
    struct names warnings; /* Decisions that have no effect. */
};

/* A mistake in decisions.csv ends the program, with the line and the cause. */
struct roll roll_open(const char *out, const struct course *course);
void roll_close(struct roll *roll);

/* The lab of that name or, for NULL, the only one. Ends the program if there is no such. */
const struct lab_roll *roll_lab(const struct roll *roll, const char *lab);

#endif
