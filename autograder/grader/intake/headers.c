/* First what the sources reach by #include "...", where a doubt stops the grading. Then the other
 * headers beside and below them, where it does not. */
#include "headers.h"

#include "lib/includes.h"
#include "lib/pattern.h"

#include <string.h>

enum {
    MAX_HEADERS = 200,
    MAX_PATH_BYTES = 200,
    MAX_SEARCHES = 16
};

struct collector {
    struct handin *handin;
    const struct manifest *manifest;
    struct scan *first;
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
    AUTO_FREE char *in_lab = text_format("labs/%s/%s", manifest->lab, name);
    AUTO_FREE char *in_common = text_format("common/%s", name);
    bool found = false;
    for (size_t i = 0; i < manifest->shipped.count && !found; i++)
        found = path_clashes(manifest->shipped.items[i], in_lab) ||
                path_clashes(manifest->shipped.items[i], in_common);
    return found;
}

static bool is_free_name(const struct collector *collector, const char *name)
{
    static const char *const reserved[] = {ANSWERS, "original", "plots", "documents"};
    bool is_free = *name && *name != '.' && !strstr(name, "/.") && !strpbrk(name, "\t\n") &&
                   strlen(name) <= MAX_PATH_BYTES && !is_kits_folder(name);
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        is_free &= !path_clashes(name, reserved[i]);
    return is_free && handin_has_room(collector->handin, name) && !ships(collector->manifest, name);
}

static bool lies_at(const struct handin *handin, const char *path, const char *name)
{
    for (size_t i = 0; i < handin->roots.count; i++)
        if (text_starts_with(path, handin->roots.items[i]) &&
            strcmp(path + strlen(handin->roots.items[i]), name) == 0)
            return true;
    return false;
}

/* A platform renames a header as it does a source, and an upload loses its folder. So if it is not
 * in its place, one with a like name will do. */
static bool is_candidate(const struct collector *collector, const char *path, const char *name,
                         bool is_exact)
{
    if (is_exact)
        return lies_at(collector->handin, path, name);
    bool is_other_labs = false;
    for (size_t i = 0; i < collector->manifest->kit->labs.count; i++)
        is_other_labs |=
            strcmp(collector->manifest->kit->labs.items[i], collector->manifest->lab) != 0 &&
            path_is_below(path, collector->manifest->kit->labs.items[i]);
    return path_resembles(path, basename(name)) && !is_other_labs && !is_kits_folder(path) &&
           !path_has_shipped_name(collector->manifest, name);
}

/* Returns whether there was a candidate. */
static bool take_named(struct collector *collector, struct scan *scan, const char *name,
                       bool is_exact)
{
    struct handin *handin = collector->handin;
    if (!is_free_name(collector, name))
        return false;
    struct scanned_file *chosen = NULL;
    for (size_t i = 0; i < scan->count; i++)
        if (is_candidate(collector, scan->found[i].path, name, is_exact))
            handin_choose(&chosen, &scan->found[i], &handin->problem);
    if (chosen && handin->problem.length == 0 && ++collector->headers > MAX_HEADERS)
        text_printf(&handin->problem, "too large: its sources include over %d files", MAX_HEADERS);
    if (chosen && handin->problem.length == 0)
        handin_add_text(handin, chosen, name, FILE_HEADER);
    return chosen || handin->problem.length > 0;
}

/* Looks where the compiler would: beside the including file, then beside the sources. Returns false
 * if the file is the student's to give, and is not there. */
static bool take_included(struct collector *collector, struct scan *scan, const char *from,
                          const char *include, bool may_repair)
{
    AUTO_FREE char *near = includes_resolve(from, include);
    AUTO_FREE char *top = includes_resolve("", include);
    return handin_find(collector->handin, near) || take_named(collector, scan, near, true) ||
           !is_free_name(collector, *top ? top : near) || take_named(collector, scan, top, true) ||
           (may_repair && take_named(collector, scan, near, false));
}

static bool is_junk(const void *context, const char *folder)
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
    struct text *problem = &collector->handin->problem;
    struct scan again = {.skips_folder = is_junk, .wants = is_lacking, .context = lacking};
    if (++collector->searches > MAX_SEARCHES)
        return;
    for (size_t i = 0; i < collector->part_count; i++)
        scan_part(&again, &collector->parts[i]);
    for (size_t i = 0; i < lacking->count; i++)
        if (!take_included(collector, &again, from, lacking->items[i], true) &&
            again.damage.length > 0 &&
            !path_has_shipped_name(collector->manifest, lacking->items[i]))
            text_printf(problem, "unreadable: %s", again.damage.bytes);
    scan_free(&again);
}

static void follow_includes(struct collector *collector, size_t place)
{
    AUTO_NAMES includes = includes_of(&collector->handin->files[place].contents);
    const char *from = collector->handin->files[place].name;
    AUTO_NAMES lacking = {0};
    for (size_t i = 0; i < includes.count; i++)
        if (!take_included(collector, collector->first, from, includes.items[i], false))
            names_add(&lacking, "%s", includes.items[i]);
    if (lacking.count > 0 && collector->handin->problem.length == 0)
        search_again(collector, from, &lacking);
}

static bool is_in_inner_archive(const struct scan *scan, const char *root, const char *path)
{
    for (size_t i = 0; i < scan->opened.count; i++)
        if (strlen(scan->opened.items[i]) >= strlen(root) &&
            files_is_within(path, scan->opened.items[i]))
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
    for (struct scanned_file *found = collector->first->found;
         found < collector->first->found + collector->first->count; found++) {
        if (found->want != WANT_HEADER || found->is_used || !text_starts_with(found->path, root) ||
            names_hold(&collector->handin->sources, found->path))
            continue;
        const char *name = found->path + strlen(root);
        if (collector->headers < MAX_HEADERS && is_free_name(collector, name) &&
            !is_in_inner_archive(collector->first, root, found->path) &&
            !is_renamed_kit_file(collector->manifest, name)) {
            handin_add_text(collector->handin, found, name, FILE_HEADER);
            collector->headers++;
        }
    }
}

/* Headers may come alone, to join the sources of an earlier hand-in. */
static void guess_root(struct handin *handin, const struct scan *scan)
{
    const char *shortest = NULL;
    for (const struct scanned_file *found = scan->found; found < scan->found + scan->count; found++)
        if (found->want == WANT_HEADER &&
            (!shortest || basename(found->path) - found->path < basename(shortest) - shortest))
            shortest = found->path;
    if (shortest)
        names_add(&handin->roots, "%.*s", (int)(basename(shortest) - shortest), shortest);
}

void headers_take(struct handin *handin, const struct manifest *manifest, struct scan *scan,
                  const struct part *parts, size_t count)
{
    struct collector collector = {handin, manifest, scan, parts, count, 0, 0};
    if (handin->roots.count == 0)
        guess_root(handin, scan);
    for (size_t i = 0; i < handin->count && handin->problem.length == 0; i++)
        if (handin->files[i].kind == FILE_SOURCE || handin->files[i].kind == FILE_HEADER)
            follow_includes(&collector, i);
    for (size_t i = 0; i < handin->roots.count; i++)
        take_below(&collector, handin->roots.items[i]);
}
