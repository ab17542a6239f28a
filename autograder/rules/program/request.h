/* A program of the user's own, and what is asked for it: by labkit check, or by make. */
#ifndef LABKIT_PROGRAM_REQUEST_H
#define LABKIT_PROGRAM_REQUEST_H

#include "lib/names.h"

struct program_request {
    const char *root; /* The kit, or the week's folder. */
    const char *checker;
    bool by_make; /* Messages then name make's variables, and not labkit's options. */

    struct names sources;
    struct names spare_mains; /* The sources whose main is not the program's. */
    struct names flags;       /* For the compiler, each as one word. */
    struct names arguments;

    /* As they were typed, or NULL. */
    const char *schedules;
    const char *seconds;
    const char *seed;
    const char *ranks;
    const char *counts;
    const char *trace;

    /* A seed between the first two makes a command that replays a run. The third draws it. */
    struct text replay_start;
    struct text replay_end;
    struct text picture_start;
};

void program_request_free(struct program_request *request);

/* A variable of the environment, or `usual` if it is unset or empty, as make leaves it. */
const char *program_variable(const char *name, const char *usual);

/* Whether that checker is there, and takes whole programs. */
bool program_has_checker(const char *root, const char *checker);

/* Ends this process, with the reason, unless each source is a file that can be read. */
void program_need_sources(const struct names *sources);

/* Adds each word, after a space, as a person would have to type it for a shell. */
void program_add_words(struct text *line, const struct names *words);

#endif
