/* The files that have been taken from one hand-in. */
#include "handin.h"

#include "grader/input/encoding.h"

#include <stdlib.h>
#include <string.h>

enum file_kind handin_file_kind(const struct names *student_files, const char *name)
{
    return names_hold(student_files, name)     ? FILE_SOURCE
           : strcmp(name, ANSWERS) == 0        ? FILE_ANSWERS
           : text_starts_with(name, DOCUMENTS) ? FILE_DOCUMENT
           : text_starts_with(name, PLOTS)     ? FILE_PLOT
           : text_starts_with(name, ORIGINALS) ? FILE_ORIGINAL
                                               : FILE_HEADER;
}

const struct handin_file *handin_find(const struct handin *handin, const char *name)
{
    for (size_t i = 0; i < handin->count; i++)
        if (strcmp(handin->files[i].name, name) == 0)
            return &handin->files[i];
    return NULL;
}

void handin_add(struct handin *handin, const char *name, enum file_kind kind, struct text *contents)
{
    handin->files = resize_array(handin->files, handin->count + 1, sizeof *handin->files);
    handin->files[handin->count++] = (struct handin_file){text_format("%s", name), kind, *contents};
    *contents = (struct text){0};
}

void handin_add_text(struct handin *handin, struct scanned_file *found, const char *name,
                     enum file_kind kind)
{
    struct text clean = {0};
    const char *converted = encoding_add_source(&clean, &found->contents);
    handin_add(handin, name, kind, &clean);
    found->is_used = true;
    if (kind != FILE_ANSWERS)
        names_add(&handin->sources, "%s", found->path);
    if (strcmp(basename(found->path), basename(name)) != 0 || !text_ends_with(found->path, name))
        names_add(&handin->notes, "%s was taken as %s", found->path, name);
    if (!converted)
        return;
    AUTO_FREE char *original = text_format(ORIGINALS "%s", name);
    text_add_bytes(&clean, text_string(&found->contents), found->contents.length);
    handin_add(handin, original, FILE_ORIGINAL, &clean);
    names_add(&handin->notes, "%s was converted from %s; the original is kept", name, converted);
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

bool handin_is_as_shipped(const struct kit *kit, const char *path, const struct text *contents)
{
    AUTO_TEXT shipped = {0};
    kit_read_shipped(&shipped, kit, path);
    return same_text(contents, &shipped);
}

bool handin_has_room(const struct handin *handin, const char *name)
{
    for (size_t i = 0; i < handin->count; i++)
        if (path_clashes(name, handin->files[i].name))
            return false;
    return true;
}

void handin_choose(struct scanned_file **chosen, struct scanned_file *candidate,
                   struct text *problem)
{
    candidate->is_used = true;
    if (problem->length > 0)
        return;
    if (candidate->too_large || candidate->contents.length > MAX_SOURCE_BYTES)
        text_printf(problem, "unreadable: %s: larger than 1 MiB", candidate->path);
    else if (!*chosen)
        *chosen = candidate;
    else if (!same_text(&candidate->contents, &(*chosen)->contents))
        text_printf(problem, "ambiguous: %s and %s differ; remove one", (*chosen)->path,
                    candidate->path);
}

void handin_free(struct handin *handin)
{
    for (size_t i = 0; i < handin->count; i++) {
        free(handin->files[i].name);
        text_free(&handin->files[i].contents);
    }
    free(handin->files);
    names_free(&handin->sources);
    names_free(&handin->roots);
    names_free(&handin->notes);
    text_free(&handin->problem);
}
