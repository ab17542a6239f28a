/* Builds a user's program with one of the kit's checkers. */
#include "build.h"

#include "checkers/core/hash.h"
#include "lib/cleanup.h"
#include "lib/files.h"
#include "lib/pattern.h"
#include "lib/subprocess.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* The checkers take the place of these, or refuse their calls by name. */
static const char replaced_libraries[] = "-lgomp -lomp -lmpi -lmpich -lcuda -lcudart* -lcublas* "
                                         "-lcufft* -lcurand* -lcusolver* -lcusparse*";

/* A sum, so that the order of a folder's entries does not matter. */
static uint64_t hash_tree(const char *root, const char *folder)
{
    AUTO_FREE char *top = text_format("%s/%s/", root, folder);
    uint64_t sum = 0;
    FTS *tree = files_open_tree(top);
    for (const FTSENT *entry; (entry = fts_read(tree));) {
        AUTO_TEXT code = {0};
        if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP &&
            text_add_file(&code, entry->fts_accpath))
            sum += hash_bytes(hash_bytes(0, entry->fts_path, entry->fts_pathlen),
                              text_string(&code), code.length);
    }
    fts_close(tree);
    return sum;
}

/* The checkers' own objects are kept in the user's cache, under a name made from their sources and
 * the compiler. Without a cache, they are built in `work`. The caller frees the path. */
static char *find_cache(const char *root, const char *work)
{
    static const char *const folders[] = {"common", "autograder/lib", "autograder/rules",
                                          "autograder/checkers"};
    const char *compiler = program_variable("CC", "cc");
    uint64_t version = hash_bytes(0, compiler, strlen(compiler));
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        version += hash_tree(root, folders[i]);

    const char *chosen = getenv("XDG_CACHE_HOME");
    const char *home = chosen && *chosen ? chosen : getenv("HOME");
    char *cache = text_format("%s%s/labkit/check-%016" PRIx64, home ? home : work,
                              home == chosen ? "" : "/.cache", version);
    AUTO_TEXT said = {0};
    if (subprocess_run((char *const[]){"mkdir", "-p", "--", cache, NULL}, &said, &said) != 0 ||
        access(cache, W_OK) != 0) {
        free(cache);
        cache = text_format("%s", work);
    }
    return cache;
}

/* Prints what the tools say, but for make's own lines. */
static bool make(char *cache, const char *checker, char *target)
{
    AUTO_FREE char *setting = text_format("CHECKED_WITH=%s", checker);
    AUTO_TEXT said = {0};
    const int status = subprocess_run((char *const[]){"make", "-s", "-C", cache, "-f",
                                                      "labkit-source/autograder/rules/program.mk",
                                                      setting, target, NULL},
                                      &said, &said);
    for (char *rest = said.bytes, *line; (line = strsep(&rest, "\n"));)
        if (*line && !text_starts_with(line, "make"))
            fprintf(stderr, "%s\n", line);
    return status == 0;
}

/* A line of a compiler's response file. make runs in another folder, so paths become absolute. */
static void add_flag(struct text *file, const char *flag)
{
    const bool is_relative = pattern_found("^-[IL][^/]", flag);
    AUTO_FREE char *here = is_relative ? files_resolve(".", "cannot find") : NULL;
    AUTO_FREE char *word =
        text_format("%.2s%s%s%s", flag, here ? here : "", here ? "/" : "", flag + 2);
    for (const char *at = word; *at; at++)
        text_printf(file, "\\%c", *at);
    text_add(file, "\n");
}

static void write_flags(const struct names *flags, const char *work, const char *name,
                        const char *patterns)
{
    AUTO_TEXT file = {0};
    for (char **flag = flags->items; flag && *flag; flag++)
        if (pattern_lists(patterns, *flag) && !pattern_lists(replaced_libraries, *flag))
            add_flag(&file, *flag);
    AUTO_FREE char *path = text_format("%s/%s", work, name);
    files_write(path, &file);
}

static void describe_to_make(const struct program_request *request, const char *work)
{
    unsetenv("MAKEFLAGS");
    unsetenv("MAKELEVEL");
    setenv("WORK", work, 1);
    AUTO_TEXT parts = {0};
    AUTO_TEXT spare_mains = {0};
    for (size_t i = 0; i < request->sources.count; i++) {
        AUTO_FREE char *variable = text_format("SOURCE_%zu", i + 1);
        AUTO_FREE char *source = files_resolve(request->sources.items[i], "cannot read");
        setenv(variable, source, 1);
        text_printf(&parts, "%zu ", i + 1);
        if (names_hold(&request->spare_mains, request->sources.items[i]))
            text_printf(&spare_mains, "%zu ", i + 1);
    }
    setenv("PARTS", text_string(&parts), 1);
    setenv("SPARE_MAINS", text_string(&spare_mains), 1);
    write_flags(&request->flags, work, "flags", "-[IDUm]*");
    write_flags(&request->flags, work, "libraries", "-[Ll]*");
}

char *program_build(const struct program_request *request, const char *work)
{
    describe_to_make(request, work);
    AUTO_FREE char *root = files_resolve(request->root, "cannot find");
    char *cache = find_cache(root, work);
    const int folder = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(folder, LOCK_EX);
    if (symlinkat(root, folder, "labkit-source") != 0 && errno != EEXIST)
        warn("cannot write to %s", cache);
    AUTO_FREE char *built = text_format("build/%s-program.objects", request->checker);
    if (isatty(STDERR_FILENO) && faccessat(folder, built, F_OK, 0) != 0)
        fprintf(stderr, "Building the %s checker. Later checks start sooner.\n", request->checker);
    const bool has_checker = make(cache, request->checker, "checker");
    close(folder);
    if (has_checker && make(cache, request->checker, "program"))
        return cache;
    free(cache);
    return NULL;
}
