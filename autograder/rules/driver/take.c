/* Brings the build's copies of the student's files up to date. */
#include "take.h"

#include "lib/files.h"
#include "lib/pattern.h"

#include <err.h>
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const folders[] = {"student", "checked", "bench"};

/* Two files that are both missing are the same, too. */
static bool is_copy_current(const struct sources *sources, const char *build, const char *name)
{
    char *paths[] = {text_format("%s%s", sources->folder, name),
                     text_format("%s/student/%s", build, name)};
    struct text one = {0};
    struct text other = {0};
    const bool is_same = text_add_file(&one, paths[0]) == text_add_file(&other, paths[1]) &&
                         one.length == other.length &&
                         memcmp(text_string(&one), text_string(&other), one.length) == 0;
    text_free(&one);
    text_free(&other);
    free(paths[0]);
    free(paths[1]);
    return is_same;
}

static void copy(const struct sources *sources, const char *build, const char *name)
{
    char *from = text_format("%s%s", sources->folder, name);
    char *to = text_format("%s/student/%s", build, name);
    unlink(to);
    if (access(from, F_OK) == 0 && !files_is_folder(from))
        files_copy(from, to);
    free(to);
    free(from);
}

/* Empties the folders from number `first` on. They may come to hold a solution, so they are closed
 * to other accounts. */
static void make_folders(const char *build, size_t first)
{
    files_make_folder(build);
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        char *path = text_format("%s/%s", build, folders[i]);
        if (i >= first)
            files_remove(path);
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
            err(2, "cannot make the folder %s", path);
        free(path);
    }
}

/* The copies, one after another. */
static struct text read_copies(const char *build)
{
    char *folder = text_format("%s/student", build);
    struct text code = {0};
    FTS *tree = files_open_tree(folder);
    for (const FTSENT *entry; (entry = fts_read(tree));)
        if (entry->fts_info == FTS_F && text_add_file(&code, entry->fts_accpath))
            text_add(&code, "\n");
    fts_close(tree);
    free(folder);
    return code;
}

/* In doubt, yes: any mention of "include" counts, unless it plainly names a header. */
static bool may_include_sources(const char *build)
{
    struct text code = read_copies(build);
    struct names lines = {0};
    names_split(&lines, text_string(&code), "\n");
    bool may = strlen(text_string(&code)) != code.length;
    for (char **line = lines.items; line && *line && !may; line++)
        may = strstr(*line, "include") &&
              !pattern_found("^ *# *include *[<\"][^.]*(\\.h)?[>\"]", *line);
    names_free(&lines);
    text_free(&code);
    return may;
}

/* Objects that were compiled from other files stay, if they cannot depend on this one. */
static void remove_built_from(const char *build, const char *name)
{
    if (!pattern_lists("*.c *.cu", name) || may_include_sources(build)) {
        make_folders(build, 1);
        return;
    }
    make_folders(build, 2);
    char *own_object = text_format("/%.*s.o", (int)(strrchr(name, '.') - name), name);
    char *everything = text_format("%s/checked/*/*", build);
    glob_t built;
    glob(everything, 0, NULL, &built);
    for (size_t i = 0; i < built.gl_pathc; i++) {
        const char *path = built.gl_pathv[i];
        char *output =
            text_format("%.*s", (int)strlen(path) - 4 * text_ends_with(path, ".log"), path);
        if (!text_ends_with(output, ".o") || text_ends_with(output, own_object) ||
            access(output, F_OK) != 0)
            files_remove(path);
        free(output);
    }
    globfree(&built);
    free(everything);
    free(own_object);
}

/* A header in a folder below may include a supplied one as "../NAME.h", so that name leads to it.
 */
static void forward_supplied(const struct sources *sources, const char *build)
{
    struct text code = read_copies(build);
    const bool is_needed = pattern_found("include.*\"\\.\\./", text_string(&code));
    for (char **name = sources->supplied.items; is_needed && name && *name; name++) {
        if (strchr(*name, '/') || !text_ends_with(*name, ".h"))
            continue;
        char *path = text_format("%s/student/%s", build, *name);
        FILE *header = files_start(path);
        fprintf(header, "#include <%s>\n", *name);
        files_finish(header, path);
        free(path);
    }
    text_free(&code);
}

/* Any source may depend on any of the student's own headers, so they are taken afresh as one. Their
 * list is written last. */
static void take_own_files(const struct sources *sources, const char *build)
{
    char *path = text_format("%s/own-files", build);
    struct text wanted = {0};
    struct text taken = {0};
    names_join(&wanted, &sources->own, "\n");
    bool is_current =
        text_add_file(&taken, path) && strcmp(text_string(&wanted), text_string(&taken)) == 0;
    for (size_t i = 0; i < sources->own.count && is_current; i++)
        is_current = is_copy_current(sources, build, sources->own.items[i]);
    if (!is_current) {
        unlink(path);
        make_folders(build, 0);
        for (size_t i = 0; i < sources->own.count; i++)
            copy(sources, build, sources->own.items[i]);
        forward_supplied(sources, build);
        files_write(path, &wanted);
    }
    text_free(&taken);
    text_free(&wanted);
    free(path);
}

void take(const struct sources *sources, const char *build)
{
    make_folders(build, sizeof folders / sizeof *folders);
    take_own_files(sources, build);
    for (char **name = sources->files.items; name && *name; name++) {
        if (!is_copy_current(sources, build, *name)) {
            remove_built_from(build, *name);
            copy(sources, build, *name);
        }
    }
}
