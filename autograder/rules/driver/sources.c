/* Finds the student's files, and the headers that the student has added. */
#include "sources.h"

#include "lib/files.h"
#include "lib/includes.h"
#include "lib/pattern.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 8
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static char *find_folder(void)
{
    const char *from = variable("FROM");
    char *folder = text_starts_with(from, "~/") ? text_format("%s%s/", variable("HOME"), from + 1)
                                                : text_format("%s/", *from ? from : ".");
    if (!files_is_folder(folder)) {
        fprintf(stderr, "FROM=%s: there is no such folder.\n", from);
        exit(2);
    }
    return folder;
}

/* The grader keeps a hand-in's other files in plots, documents and original. */
static bool is_passed_over(const FTSENT *entry, bool is_solution)
{
    const char *name = entry->fts_name;
    return pattern_lists(".* *\n* build __MACOSX", name) ||
           (entry->fts_level == 1 &&
            (pattern_lists("tests solution plots documents original", name) ||
             (is_solution && pattern_lists("hidden alternatives", name))));
}

static struct names list_files(char *folder)
{
    const bool is_solution = files_are_same(folder, "solution");
    struct names paths = {0};
    FTS *tree = fts_open((char *const[]){folder, NULL}, FTS_LOGICAL, NULL);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (entry->fts_level > MAX_DEPTH ||
            (entry->fts_level > 0 && is_passed_over(entry, is_solution)))
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            names_add(&paths, "%s", entry->fts_path + strlen(folder));
    }
    if (tree)
        fts_close(tree);
    names_sort(&paths);
    return paths;
}

/* As the compiler does, it looks beside the including file first, then in the lab's folder. */
static void follow_includes(struct names *reached, const char *path, const struct names *present,
                            const struct sources *sources)
{
    char *whole = text_format("%s%s", sources->folder, path);
    struct text code = {0};
    text_add_file(&code, whole);
    struct names includes = includes_of(&code);
    for (size_t i = 0; i < includes.count; i++) {
        char *beside = includes_resolve(path, includes.items[i]);
        char *at_top = includes_resolve("", includes.items[i]);
        const char *found = names_hold(present, beside) ? beside : at_top;
        if (names_hold(present, found) && !names_hold(reached, found) &&
            !names_hold(&sources->supplied, found))
            names_add(reached, "%s", found);
        free(at_top);
        free(beside);
    }
    names_free(&includes);
    text_free(&code);
    free(whole);
}

struct sources sources_find(void)
{
    struct sources sources = {.folder = find_folder()};
    names_split(&sources.files, variable("LABKIT_FILES"), " ");
    names_split(&sources.supplied, variable("LABKIT_SUPPLIED"), " ");
    files_list(&sources.supplied, "../../common");

    struct names present = list_files(sources.folder);
    struct names reached = {0};
    names_add_all(&reached, sources.files.items);
    for (size_t i = 0; i < reached.count; i++)
        if (names_hold(&present, reached.items[i]))
            follow_includes(&reached, reached.items[i], &present, &sources);
    for (char **path = present.items; path && *path; path++)
        if (!names_hold(&sources.files, *path) && !names_hold(&sources.supplied, *path) &&
            (names_hold(&reached, *path) || pattern_lists("*.h *.hpp *.cuh *.inc", *path)))
            names_add(&sources.own, "%s", *path);
    names_free(&reached);
    names_free(&present);
    return sources;
}

void sources_free(struct sources *sources)
{
    free(sources->folder);
    names_free(&sources->files);
    names_free(&sources->supplied);
    names_free(&sources->own);
}
