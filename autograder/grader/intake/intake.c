/* Picks a lab's files out of one student's hand-in. */
#include "intake.h"

#include "documents.h"
#include "headers.h"
#include "lib/pattern.h"

#include <stdlib.h>
#include <string.h>

/* A whole week's folder is a fair hand-in. These parts of it never hold this lab's work. */
static bool passes_over(const void *context, const char *folder)
{
    const struct manifest *manifest = context;
    return pattern_lists("build autograder common __MACOSX", folder) ||
           (folder[0] == '.' && strcmp(folder, "..") != 0) ||
           (strcmp(folder, manifest->lab) != 0 && names_hold(&manifest->kit->labs, folder));
}

/* In a lab that has both task.c and task-2.c, the second is no repeat of the first. */
static bool stands_for(const struct manifest *manifest, const char *path, const char *wanted)
{
    if (!path_resembles(path, wanted))
        return false;
    char *folder = text_format("labs/%s/", manifest->lab);
    bool has_closer = false;
    for (size_t i = 0; i < manifest->shipped.count; i++) {
        const char *shipped = manifest->shipped.items[i];
        has_closer |= text_starts_with(shipped, folder) &&
                      strlen(shipped) > strlen(folder) + strlen(wanted) &&
                      path_resembles(path, shipped + strlen(folder));
    }
    free(folder);
    return !has_closer;
}

/* The path from the kit's root of the supplied file that this would be, or NULL. To free. */
static char *supplied_as(const struct manifest *manifest, const char *path)
{
    char *shipped = text_format("labs/%s/%s%s", manifest->lab,
                                path_is_in(path, "tests") ? "tests/" : "", basename(path));
    if (kit_affects_score(shipped) && names_hold(&manifest->shipped, shipped) &&
        (path_is_in(path, "tests") || !names_hold(&manifest->student_files, basename(path))))
        return shipped;
    free(shipped);
    return NULL;
}

static enum want wants(const void *context, const char *path)
{
    const struct manifest *manifest = context;
    char *supplied = supplied_as(manifest, path);
    bool needed = (supplied && !headers_has_ending(path)) || documents_is_plot(path) ||
                  path_resembles(path, ANSWERS);
    free(supplied);
    for (size_t i = 0; i < manifest->student_files.count; i++)
        needed |= path_resembles(path, manifest->student_files.items[i]);
    return needed                       ? WANT_SOURCE
           : headers_has_ending(path)   ? WANT_HEADER
           : documents_has_ending(path) ? WANT_DOCUMENT
                                        : WANT_NOTHING;
}

static bool are_beside(const char *path, const char *other)
{
    const size_t length = (size_t)(basename(path) - path);
    return strncmp(path, other, length) == 0 && basename(other) == other + length;
}

/* Every lab has an answers.md, so one that lies beside this lab's sources outweighs the rest. */
static bool has_own_answers(const struct intake *intake, const struct gathering *gathering)
{
    for (size_t i = 0; i < gathering->count; i++)
        if (path_resembles(gathering->found[i].path, ANSWERS) &&
            are_beside(gathering->found[i].path, intake->sources.items[0]))
            return true;
    return false;
}

static void add_root(struct intake *intake, const char *path)
{
    char *root = text_format("%.*s", (int)(basename(path) - path), path);
    if (!names_hold(&intake->roots, root))
        names_add(&intake->roots, "%s", root);
    free(root);
}

static void take_source(struct intake *intake, const struct manifest *manifest,
                        struct gathering *gathering, const char *name)
{
    struct found *chosen = NULL;
    for (struct found *found = gathering->found; found < gathering->found + gathering->count;
         found++) {
        if (stands_for(manifest, found->path, name)) {
            taken_choose(&chosen, found, &intake->problem);
            add_root(intake, found->path);
        }
    }
    if (chosen && intake->problem.length == 0)
        taken_add_text(intake, chosen, name, FILE_SOURCE);
}

/* Where there is no choice, the candidates are left to be taken as documents. */
static void take_answers(struct intake *intake, const struct manifest *manifest,
                         struct gathering *gathering)
{
    const bool only_beside = intake->sources.count > 0 && has_own_answers(intake, gathering);
    struct found *chosen = NULL;
    struct text problem = {0};
    for (struct found *found = gathering->found; found < gathering->found + gathering->count;
         found++)
        if (stands_for(manifest, found->path, ANSWERS) &&
            (!only_beside || are_beside(found->path, intake->sources.items[0])))
            taken_choose(&chosen, found, &problem);
    if (problem.length == 0 && chosen)
        taken_add_text(intake, chosen, ANSWERS, FILE_ANSWERS);
    if (problem.length == 0)
        return;
    names_add(&intake->notes, ANSWERS " was not taken: %s", problem.bytes);
    text_free(&problem);
    for (size_t i = 0; i < gathering->count; i++)
        gathering->found[i].is_used &= !stands_for(manifest, gathering->found[i].path, ANSWERS);
}

/* A week's folder has a Makefile of its own, so only those beside the sources are compared. */
static void note_edits(struct intake *intake, const struct manifest *manifest,
                       const struct gathering *gathering)
{
    const char *source = intake->sources.items[0];
    const size_t folder = (size_t)(basename(source) - source);
    struct names edited = {0};
    for (const struct found *found = gathering->found; found < gathering->found + gathering->count;
         found++) {
        char *supplied = supplied_as(manifest, found->path);
        const char *name = supplied ? supplied + strlen("labs//") + strlen(manifest->lab) : NULL;
        if (name && strncmp(found->path, source, folder) == 0 &&
            strcmp(found->path + folder, name) == 0 && !names_hold(&edited, name) &&
            !taken_is_as_shipped(manifest->kit, supplied, &found->contents))
            names_add(&edited, "%s", name);
        free(supplied);
    }
    struct text list = {0};
    names_join(&list, &edited, ", ");
    if (edited.count > 0)
        names_add(&intake->notes,
                  "the kit's own %s took the place of the hand-in's, which differ%s", list.bytes,
                  edited.count == 1 ? "s" : "");
    text_free(&list);
    names_free(&edited);
}

static void note_search(struct intake *intake, const struct manifest *manifest,
                        const struct gathering *gathering)
{
    for (size_t i = 0; i < gathering->opened.count; i++) {
        char *inside = text_format("%s/", gathering->opened.items[i]);
        bool used = false;
        for (size_t k = 0; k < intake->sources.count; k++)
            used |= text_starts_with(intake->sources.items[k], inside);
        /* One archive round the files is the usual way to hand in, and no repair. */
        for (size_t k = 0; k < i && used; k++) {
            if (text_starts_with(inside, gathering->opened.items[k]) &&
                inside[strlen(gathering->opened.items[k])] == '/') {
                names_add(&intake->notes, "%s, an archive within an archive, was unpacked",
                          gathering->opened.items[i]);
                break;
            }
        }
        free(inside);
    }
    struct text left_out = {0};
    for (size_t i = 0; i < gathering->passed_over.count; i++)
        if (!names_hold(&manifest->kit->labs, gathering->passed_over.items[i]))
            text_printf(&left_out, "%s%s/", left_out.length > 0 ? ", " : "",
                        gathering->passed_over.items[i]);
        else
            intake->has_other_code = true;
    for (size_t i = 0; i < gathering->count; i++)
        intake->names_lab |= path_is_below(gathering->found[i].path, manifest->lab);
    if (left_out.length > 0)
        names_add(&intake->notes, "left out: %s", left_out.bytes);
    text_free(&left_out);
    for (size_t i = 0; i < gathering->not_plain.count; i++)
        names_add(&intake->notes, "%s is not a plain file, and was left out",
                  gathering->not_plain.items[i]);
}

/* A file may be lacking only because of the damage, or the wrong --lab, so neither is a zero. */
static void judge_whole(struct intake *intake, const struct manifest *manifest,
                        const struct gathering *gathering, size_t sources, bool is_loose_file)
{
    const struct names *wanted = &manifest->student_files;
    if (gathering->damage.length > 0 && sources < wanted->count) {
        text_printf(&intake->problem, "unreadable: %s", gathering->damage.bytes);
    } else if (sources == 0) {
        intake->lacks_sources = true;
        text_add(&intake->problem, is_loose_file ? "not a folder or an archive, and none of "
                                                 : "no hand-in: the folder holds none of ");
        names_join(&intake->problem, wanted, " ");
    } else if (gathering->damage.length > 0) {
        names_add(&intake->notes, "every source was found, but this could not be read: %s",
                  gathering->damage.bytes);
    }
}

struct intake intake_take(const struct manifest *manifest, const struct part *parts, size_t count)
{
    struct gathering gathering = {.passes_over = passes_over, .wants = wants, .context = manifest};
    for (size_t i = 0; i < count; i++)
        gather_part(&gathering, &parts[i]);

    struct intake intake = {0};
    if (gathering.excess.length > 0)
        text_printf(&intake.problem, "too large: %s", gathering.excess.bytes);
    for (size_t i = 0; i < manifest->student_files.count; i++)
        take_source(&intake, manifest, &gathering, manifest->student_files.items[i]);
    const size_t sources = intake.sources.count;
    if (gathering.excess.length == 0) {
        take_answers(&intake, manifest, &gathering);
        if (intake.problem.length == 0)
            headers_take(&intake, manifest, &gathering, parts, count);
        if (intake.problem.length == 0 && sources > 0)
            note_edits(&intake, manifest, &gathering);
        documents_take(&intake, manifest, &gathering);
        documents_note_rest(&intake, manifest, &gathering);
    }
    if (intake.problem.length == 0)
        judge_whole(&intake, manifest, &gathering, sources,
                    count == 1 && *parts[0].name && !strchr(parts[0].name, '/') &&
                        gathering.opened.count == 0);
    note_search(&intake, manifest, &gathering);
    gather_free(&gathering);
    return intake;
}
