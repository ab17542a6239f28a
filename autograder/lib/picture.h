/* From a recorded run to its picture: first as JSON, which autograder/docs/formats.md describes,
 * then as a page that draws that JSON with the files in viewer/. */
#ifndef LABKIT_PICTURE_H
#define LABKIT_PICTURE_H

#include "text.h"

struct picture {
    const char *recording;
    const char *program; /* The one that ran. */
    bool is_program;     /* It is a whole program, not a student's files under a test. */
    bool is_brief;       /* It will be stored, so only the end of the run is wanted. */
    const char *title;
    const char *verdict; /* Or NULL for what the checker recorded. */
    bool is_fault;
};

/* Makes an empty recording, and has the programs that are started from now on write to it.
 * On failure errno says why. */
bool picture_start_recording(const char *path);

/* Adds the JSON, and removes the recording. False, with nothing added, if it has no event. */
bool picture_add_json(struct text *json, const struct picture *picture);

/* `viewer` is the path of that folder. The JSON may be anything: it stays data. */
void picture_add_page(struct text *page, const char *viewer, const char *json);

/* The page's one script. */
void picture_add_script(struct text *script, const char *viewer);

#endif
