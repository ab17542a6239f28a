/* Picks a lab's files out of one student's hand-in. */
#include "extract.h"

#include "documents.h"
#include "headers.h"
#include "lib/pattern.h"

#include <stdlib.h>
#include <string.h>

/* A whole week's folder is a fair hand-in. These parts of it never hold this lab's work. */
static bool skips_folder(const void *context, const char *folder)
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
    AUTO_FREE char *folder = text_format("labs/%s/", manifest->lab);
    bool has_closer = false;
    for (size_t i = 0; i < manifest->shipped.count; i++) {
        const char *shipped = manifest->shipped.items[i];
        has_closer |= text_starts_with(shipped, folder) &&
                      strlen(shipped) > strlen(folder) + strlen(wanted) &&
                      path_resembles(path, shipped + strlen(folder));
    }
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
    AUTO_FREE char *supplied = supplied_as(manifest, path);
    bool needed = (supplied && !headers_has_ending(path)) || documents_is_plot(path) ||
                  path_resembles(path, ANSWERS);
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
static bool has_own_answers(const struct handin *handin, const struct scan *scan)
{
    for (size_t i = 0; i < scan->count; i++)
        if (path_resembles(scan->found[i].path, ANSWERS) &&
            are_beside(scan->found[i].path, handin->sources.items[0]))
            return true;
    return false;
}

static void add_root(struct handin *handin, const char *path)
{
    AUTO_FREE char *root = text_format("%.*s", (int)(basename(path) - path), path);
    if (!names_hold(&handin->roots, root))
        names_add(&handin->roots, "%s", root);
}

static void take_source(struct handin *handin, const struct manifest *manifest, struct scan *scan,
                        const char *name)
{
    struct scanned_file *chosen = NULL;
    for (struct scanned_file *found = scan->found; found < scan->found + scan->count; found++) {
        if (stands_for(manifest, found->path, name)) {
            handin_choose(&chosen, found, &handin->problem);
            add_root(handin, found->path);
        }
    }
    if (chosen && handin->problem.length == 0)
        handin_add_text(handin, chosen, name, FILE_SOURCE);
}

/* Where there is no choice, the candidates are left to be taken as documents. */
static void take_answers(struct handin *handin, const struct manifest *manifest, struct scan *scan)
{
    const bool only_beside = handin->sources.count > 0 && has_own_answers(handin, scan);
    struct scanned_file *chosen = NULL;
    AUTO_TEXT problem = {0};
    for (struct scanned_file *found = scan->found; found < scan->found + scan->count; found++)
        if (stands_for(manifest, found->path, ANSWERS) &&
            (!only_beside || are_beside(found->path, handin->sources.items[0])))
            handin_choose(&chosen, found, &problem);
    if (problem.length == 0 && chosen)
        handin_add_text(handin, chosen, ANSWERS, FILE_ANSWERS);
    if (problem.length == 0)
        return;
    names_add(&handin->notes, ANSWERS " was not taken: %s", problem.bytes);
    for (size_t i = 0; i < scan->count; i++)
        scan->found[i].is_used &= !stands_for(manifest, scan->found[i].path, ANSWERS);
}

/* A week's folder has a Makefile of its own, so only those beside the sources are compared. */
static void note_edits(struct handin *handin, const struct manifest *manifest,
                       const struct scan *scan)
{
    const char *source = handin->sources.items[0];
    const size_t folder = (size_t)(basename(source) - source);
    AUTO_NAMES edited = {0};
    for (const struct scanned_file *found = scan->found; found < scan->found + scan->count;
         found++) {
        AUTO_FREE char *supplied = supplied_as(manifest, found->path);
        const char *name = supplied ? supplied + strlen("labs//") + strlen(manifest->lab) : NULL;
        if (name && strncmp(found->path, source, folder) == 0 &&
            strcmp(found->path + folder, name) == 0 && !names_hold(&edited, name) &&
            !handin_is_as_shipped(manifest->kit, supplied, &found->contents))
            names_add(&edited, "%s", name);
    }
    AUTO_TEXT list = {0};
    names_join(&list, &edited, ", ");
    if (edited.count > 0)
        names_add(&handin->notes,
                  "the kit's own %s took the place of the hand-in's, which differ%s", list.bytes,
                  edited.count == 1 ? "s" : "");
}

static void note_search(struct handin *handin, const struct manifest *manifest,
                        const struct scan *scan)
{
    for (size_t i = 0; i < scan->opened.count; i++) {
        AUTO_FREE char *inside = text_format("%s/", scan->opened.items[i]);
        bool used = false;
        for (size_t k = 0; k < handin->sources.count; k++)
            used |= text_starts_with(handin->sources.items[k], inside);
        /* One archive round the files is the usual way to hand in, and no repair. */
        for (size_t k = 0; k < i && used; k++) {
            if (text_starts_with(inside, scan->opened.items[k]) &&
                inside[strlen(scan->opened.items[k])] == '/') {
                names_add(&handin->notes, "%s, an archive within an archive, was unpacked",
                          scan->opened.items[i]);
                break;
            }
        }
    }
    AUTO_TEXT left_out = {0};
    for (size_t i = 0; i < scan->skipped.count; i++)
        if (!names_hold(&manifest->kit->labs, scan->skipped.items[i]))
            text_printf(&left_out, "%s%s/", left_out.length > 0 ? ", " : "",
                        scan->skipped.items[i]);
        else
            handin->has_other_code = true;
    for (size_t i = 0; i < scan->count; i++)
        handin->names_lab |= path_is_below(scan->found[i].path, manifest->lab);
    if (left_out.length > 0)
        names_add(&handin->notes, "left out: %s", left_out.bytes);
    for (size_t i = 0; i < scan->not_plain.count; i++)
        names_add(&handin->notes, "%s is not a plain file, and was left out",
                  scan->not_plain.items[i]);
}

/* A file may be lacking only because of the damage, or the wrong --lab, so neither is a zero. */
static void check_complete(struct handin *handin, const struct manifest *manifest,
                           const struct scan *scan, size_t sources, bool is_loose_file)
{
    const struct names *wanted = &manifest->student_files;
    if (scan->damage.length > 0 && sources < wanted->count) {
        text_printf(&handin->problem, "unreadable: %s", scan->damage.bytes);
    } else if (sources == 0) {
        handin->lacks_sources = true;
        text_add(&handin->problem, is_loose_file ? "not a folder or an archive, and none of "
                                                 : "no hand-in: the folder holds none of ");
        names_join(&handin->problem, wanted, " ");
    } else if (scan->damage.length > 0) {
        names_add(&handin->notes, "every source was found, but this could not be read: %s",
                  scan->damage.bytes);
    }
}

struct handin extract_handin(const struct manifest *manifest, const struct part *parts,
                             size_t count)
{
    struct scan scan = {.skips_folder = skips_folder, .wants = wants, .context = manifest};
    for (size_t i = 0; i < count; i++)
        scan_part(&scan, &parts[i]);

    struct handin handin = {0};
    if (scan.excess.length > 0)
        text_printf(&handin.problem, "too large: %s", scan.excess.bytes);
    for (size_t i = 0; i < manifest->student_files.count; i++)
        take_source(&handin, manifest, &scan, manifest->student_files.items[i]);
    const size_t sources = handin.sources.count;
    if (scan.excess.length == 0) {
        take_answers(&handin, manifest, &scan);
        if (handin.problem.length == 0)
            headers_take(&handin, manifest, &scan, parts, count);
        if (handin.problem.length == 0 && sources > 0)
            note_edits(&handin, manifest, &scan);
        documents_take(&handin, manifest, &scan);
        documents_note_rest(&handin, manifest, &scan);
    }
    if (handin.problem.length == 0)
        check_complete(&handin, manifest, &scan, sources,
                       count == 1 && *parts[0].name && !strchr(parts[0].name, '/') &&
                           scan.opened.count == 0);
    note_search(&handin, manifest, &scan);
    scan_free(&scan);
    return handin;
}
