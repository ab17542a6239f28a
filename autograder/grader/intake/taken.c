/* The files that have been taken from one hand-in. */
#include "taken.h"

#include "grader/input/encoding.h"

#include <stdlib.h>
#include <string.h>

enum file_kind taken_kind(const struct names *student_files, const char *name)
{
    return names_hold(student_files, name)     ? FILE_SOURCE
           : strcmp(name, ANSWERS) == 0        ? FILE_ANSWERS
           : text_starts_with(name, DOCUMENTS) ? FILE_DOCUMENT
           : text_starts_with(name, PLOTS)     ? FILE_PLOT
           : text_starts_with(name, ORIGINALS) ? FILE_ORIGINAL
                                               : FILE_HEADER;
}

const struct taken *taken_find(const struct intake *intake, const char *name)
{
    for (size_t i = 0; i < intake->count; i++)
        if (strcmp(intake->taken[i].name, name) == 0)
            return &intake->taken[i];
    return NULL;
}

void taken_add(struct intake *intake, const char *name, enum file_kind kind, struct text *contents)
{
    intake->taken = resize_array(intake->taken, intake->count + 1, sizeof *intake->taken);
    intake->taken[intake->count++] = (struct taken){text_format("%s", name), kind, *contents};
    *contents = (struct text){0};
}

void taken_add_text(struct intake *intake, struct found *found, const char *name,
                    enum file_kind kind)
{
    struct text clean = {0};
    const char *converted = encoding_add_source(&clean, &found->contents);
    taken_add(intake, name, kind, &clean);
    found->is_used = true;
    if (kind != FILE_ANSWERS)
        names_add(&intake->sources, "%s", found->path);
    if (strcmp(basename(found->path), basename(name)) != 0 || !text_ends_with(found->path, name))
        names_add(&intake->notes, "%s was taken as %s", found->path, name);
    if (!converted)
        return;
    char *original = text_format(ORIGINALS "%s", name);
    text_add_bytes(&clean, text_string(&found->contents), found->contents.length);
    taken_add(intake, original, FILE_ORIGINAL, &clean);
    names_add(&intake->notes, "%s was converted from %s; the original is kept", name, converted);
    free(original);
}

/* Once both are repaired. */
static bool same_text(const struct text *left, const struct text *right)
{
    AUTO_TEXT one = {0};
    AUTO_TEXT other = {0};
    encoding_add_source(&one, left);
    encoding_add_source(&other, right);
    return io_same_bytes(&one, &other);
}

bool taken_is_as_shipped(const struct kit *kit, const char *path, const struct text *contents)
{
    AUTO_TEXT shipped = {0};
    kit_read_shipped(&shipped, kit, path);
    return same_text(contents, &shipped);
}

bool taken_has_room(const struct intake *intake, const char *name)
{
    for (size_t i = 0; i < intake->count; i++)
        if (path_clashes(name, intake->taken[i].name))
            return false;
    return true;
}

void taken_choose(struct found **chosen, struct found *candidate, struct text *problem)
{
    candidate->is_used = true;
    if (problem->length > 0)
        return;
    if (candidate->too_large || candidate->contents.length > LARGEST_SOURCE)
        text_printf(problem, "unreadable: %s: larger than 1 MiB", candidate->path);
    else if (!*chosen)
        *chosen = candidate;
    else if (!same_text(&candidate->contents, &(*chosen)->contents))
        text_printf(problem, "ambiguous: %s and %s differ; remove one", (*chosen)->path,
                    candidate->path);
}

void intake_free(struct intake *intake)
{
    for (size_t i = 0; i < intake->count; i++) {
        free(intake->taken[i].name);
        text_free(&intake->taken[i].contents);
    }
    free(intake->taken);
    names_free(&intake->sources);
    names_free(&intake->roots);
    names_free(&intake->notes);
    text_free(&intake->problem);
}
