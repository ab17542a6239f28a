/* First what the sources reach by #include "...", where a doubt stops the grading. Then the other
 * headers beside and below them, where it does not. */
#include "headers.h"

#include "lib/includes.h"
#include "lib/pattern.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEADERS = 200,
    MAX_PATH_BYTES = 200,
    MAX_SEARCHES = 16
};

struct collector {
    struct intake *intake;
    const struct manifest *manifest;
    struct gathering *first;
    const struct part *parts;
    size_t part_count;
    int headers;
    int searches;
};

bool headers_has_ending(const char *path)
{
    return path_ends_in(path, " .h .hpp .cuh .inc ");
}

static bool is_kits_folder(const char *path)
{
    return path_is_below(path, "tests") || path_is_below(path, "solution") ||
           path_is_below(path, "build");
}

static bool ships(const struct manifest *manifest, const char *name)
{
    char *in_lab = text_format("labs/%s/%s", manifest->lab, name);
    char *in_common = text_format("common/%s", name);
    bool found = false;
    for (size_t i = 0; i < manifest->shipped.count && !found; i++)
        found = path_clashes(manifest->shipped.items[i], in_lab) ||
                path_clashes(manifest->shipped.items[i], in_common);
    free(in_common);
    free(in_lab);
    return found;
}

static bool is_free_name(const struct collector *collector, const char *name)
{
    static const char *const reserved[] = {ANSWERS, "original", "plots", "documents"};
    bool is_free = *name && *name != '.' && !strstr(name, "/.") && !strpbrk(name, "\t\n") &&
                   strlen(name) <= MAX_PATH_BYTES && !is_kits_folder(name);
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        is_free &= !path_clashes(name, reserved[i]);
    return is_free && taken_has_room(collector->intake, name) && !ships(collector->manifest, name);
}

static bool lies_at(const struct intake *intake, const char *path, const char *name)
{
    for (size_t i = 0; i < intake->roots.count; i++)
        if (text_starts_with(path, intake->roots.items[i]) &&
            strcmp(path + strlen(intake->roots.items[i]), name) == 0)
            return true;
    return false;
}

/* A platform renames a header as it does a source, and an upload loses its folder. So if it is not
 * in its place, one with a like name will do. */
static bool is_candidate(const struct collector *collector, const char *path, const char *name,
                         bool is_exact)
{
    if (is_exact)
        return lies_at(collector->intake, path, name);
    bool is_other_labs = false;
    for (size_t i = 0; i < collector->manifest->kit->labs.count; i++)
        is_other_labs |=
            strcmp(collector->manifest->kit->labs.items[i], collector->manifest->lab) != 0 &&
            path_is_below(path, collector->manifest->kit->labs.items[i]);
    return path_resembles(path, basename(name)) && !is_other_labs && !is_kits_folder(path) &&
           !path_has_shipped_name(collector->manifest, name);
}

/* Returns whether there was a candidate. */
static bool take_named(struct collector *collector, struct gathering *gathering, const char *name,
                       bool is_exact)
{
    struct intake *intake = collector->intake;
    if (!is_free_name(collector, name))
        return false;
    struct found *chosen = NULL;
    for (size_t i = 0; i < gathering->count; i++)
        if (is_candidate(collector, gathering->found[i].path, name, is_exact))
            taken_choose(&chosen, &gathering->found[i], &intake->problem);
    if (chosen && intake->problem.length == 0 && ++collector->headers > MAX_HEADERS)
        text_printf(&intake->problem, "too large: its sources include over %d files", MAX_HEADERS);
    if (chosen && intake->problem.length == 0)
        taken_add_text(intake, chosen, name, FILE_HEADER);
    return chosen || intake->problem.length > 0;
}

/* Looks where the compiler would: beside the including file, then beside the sources. Returns false
 * if the file is the student's to give, and is not there. */
static bool take_included(struct collector *collector, struct gathering *gathering,
                          const char *from, const char *include, bool may_repair)
{
    char *near = includes_resolve(from, include);
    char *top = includes_resolve("", include);
    const bool settled = taken_find(collector->intake, near) ||
                         take_named(collector, gathering, near, true) ||
                         !is_free_name(collector, *top ? top : near) ||
                         take_named(collector, gathering, top, true) ||
                         (may_repair && take_named(collector, gathering, near, false));
    free(top);
    free(near);
    return settled;
}

static bool is_litter(const void *context, const char *folder)
{
    (void)context;
    return pattern_lists(".* build __MACOSX", folder);
}

static enum want is_lacking(const void *context, const char *path)
{
    const struct names *lacking = context;
    for (size_t i = 0; i < lacking->count; i++)
        if (path_resembles(path, basename(lacking->items[i])))
            return WANT_SOURCE;
    return WANT_NOTHING;
}

static void search_again(struct collector *collector, const char *from, const struct names *lacking)
{
    struct text *problem = &collector->intake->problem;
    struct gathering again = {.passes_over = is_litter, .wants = is_lacking, .context = lacking};
    if (++collector->searches > MAX_SEARCHES)
        return;
    for (size_t i = 0; i < collector->part_count; i++)
        gather_part(&again, &collector->parts[i]);
    for (size_t i = 0; i < lacking->count; i++)
        if (!take_included(collector, &again, from, lacking->items[i], true) &&
            again.damage.length > 0 &&
            !path_has_shipped_name(collector->manifest, lacking->items[i]))
            text_printf(problem, "unreadable: %s", again.damage.bytes);
    gather_free(&again);
}

static void follow_includes(struct collector *collector, size_t place)
{
    struct names includes = includes_of(&collector->intake->taken[place].contents);
    const char *from = collector->intake->taken[place].name;
    struct names lacking = {0};
    for (size_t i = 0; i < includes.count; i++)
        if (!take_included(collector, collector->first, from, includes.items[i], false))
            names_add(&lacking, "%s", includes.items[i]);
    if (lacking.count > 0 && collector->intake->problem.length == 0)
        search_again(collector, from, &lacking);
    names_free(&lacking);
    names_free(&includes);
}

static bool is_in_inner_archive(const struct gathering *gathering, const char *root,
                                const char *path)
{
    for (size_t i = 0; i < gathering->opened.count; i++)
        if (strlen(gathering->opened.items[i]) >= strlen(root) &&
            files_is_within(path, gathering->opened.items[i]))
            return true;
    return false;
}

static bool is_renamed_kit_file(const struct manifest *manifest, const char *name)
{
    for (size_t i = 0; i < manifest->shipped.count && !strchr(name, '/'); i++)
        if (path_is_in(manifest->shipped.items[i], manifest->lab) &&
            path_resembles(name, basename(manifest->shipped.items[i])))
            return true;
    return false;
}

static void take_below(struct collector *collector, const char *root)
{
    for (struct found *found = collector->first->found;
         found < collector->first->found + collector->first->count; found++) {
        if (found->want != WANT_HEADER || found->is_used || !text_starts_with(found->path, root) ||
            names_hold(&collector->intake->sources, found->path))
            continue;
        const char *name = found->path + strlen(root);
        if (collector->headers < MAX_HEADERS && is_free_name(collector, name) &&
            !is_in_inner_archive(collector->first, root, found->path) &&
            !is_renamed_kit_file(collector->manifest, name)) {
            taken_add_text(collector->intake, found, name, FILE_HEADER);
            collector->headers++;
        }
    }
}

/* Headers may come alone, to join the sources of an earlier hand-in. */
static void guess_root(struct intake *intake, const struct gathering *gathering)
{
    const char *shortest = NULL;
    for (const struct found *found = gathering->found; found < gathering->found + gathering->count;
         found++)
        if (found->want == WANT_HEADER &&
            (!shortest || basename(found->path) - found->path < basename(shortest) - shortest))
            shortest = found->path;
    if (shortest)
        names_add(&intake->roots, "%.*s", (int)(basename(shortest) - shortest), shortest);
}

void headers_take(struct intake *intake, const struct manifest *manifest,
                  struct gathering *gathering, const struct part *parts, size_t count)
{
    struct collector collector = {intake, manifest, gathering, parts, count, 0, 0};
    if (intake->roots.count == 0)
        guess_root(intake, gathering);
    for (size_t i = 0; i < intake->count && intake->problem.length == 0; i++)
        if (intake->taken[i].kind == FILE_SOURCE || intake->taken[i].kind == FILE_HEADER)
            follow_includes(&collector, i);
    for (size_t i = 0; i < intake->roots.count; i++)
        take_below(&collector, intake->roots.items[i]);
}
