/* course.ini: the course's name, the labs of each week, and the policy for each lab. */
#ifndef LABKIT_COURSE_H
#define LABKIT_COURSE_H

#include "grader/base/kit.h"
#include "policy.h"
#include "task_settings.h"

#define COURSE_FILE "course.ini"
#define KIT_COURSE_FILE "handouts/" COURSE_FILE

enum {
    COURSE_FORMAT = 1,
    LAST_WEEK = 99,
    MAX_SEED = 999999999
};

struct week {
    char *title; /* NULL if the course has no such week. */
    struct names labs;
    struct settings settings;
};

struct lab_rules {
    char *name;
    struct settings settings; /* Of its own section. */
    struct task_settings tasks;
    struct policy policy;
};

struct course {
    char *path;
    char *viewer; /* The kit's folder that draws pictures. */
    char *name;
    char *timezone; /* NULL if none is given. */
    long seed;      /* For unseen inputs. 0 if none is given. */
    struct settings settings;
    struct week weeks[LAST_WEEK + 1];
    struct lab_rules *labs; /* One for each lab of the kit. */
    size_t lab_count;
};

/* Reads `given`, which is a course file or its folder; or if that is NULL ./course.ini, or else the
 * kit's own file. A mistake in it ends the program, with the line and the cause. The kit then sees
 * the course's folder, and the course's time zone becomes this program's. */
struct course course_read(const char *given, struct kit *kit);
void course_free(struct course *course);

/* The file that a user means by a course file or its folder, for the caller to free. */
char *course_file(const char *given);

/* A seed at random, for a course that gives none. */
long course_draw_seed(void);

/* NULL if the kit has no such lab, in any letter case. */
const struct lab_rules *course_lab(const struct course *course, const char *name);

/* 2 for "week 2" or "Week-02", or 0. */
long course_week_number(const char *typed);

/* The number of the week that the user typed. Ends the program if the course has no such week. */
long course_find_week(const struct course *course, const char *typed);

#endif
