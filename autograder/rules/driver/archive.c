/* The student's archive, and the names in it that are not the student's to use. */
#include "archive.h"

#include "lib/files.h"
#include "lib/pattern.h"
#include "lib/subprocess.h"

#include <dlfcn.h>
#include <glob.h>
#include <gnu/lib-names.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct owners {
    const struct compile_table *table;
    const struct symbols *checker;
    const struct symbols *tests;
};

/* Student code can neither use such a name nor replace it. */
static bool is_private(const struct owners *owners, const char *name)
{
    const char *offers = owners->table->offers;
    return names_hold(&owners->checker->defined, name) && !pattern_lists("_* wrapped_*", name) &&
           !(offers && pattern_lists(offers, name));
}

/* In a header of the lab, a declaration starts at the left margin. */
static bool lab_asks_for(const char *name)
{
    glob_t headers;
    struct text code = {0};
    glob("*.h", 0, NULL, &headers);
    for (size_t i = 0; i < headers.gl_pathc; i++)
        text_add_file(&code, headers.gl_pathv[i]);
    char *declaration = text_format("^([A-Za-z_]([^(]*[^A-Za-z0-9_(])?)?%s\\(", name);
    const bool asks = pattern_found(declaration, text_string(&code));
    free(declaration);
    text_free(&code);
    globfree(&headers);
    return asks;
}

/* The checker or a test takes it from a library, or the checker stands in for it. So a student's
 * function of that name is not the one meant, unless the lab asks for one. */
static bool is_librarys(const struct owners *owners, const char *name)
{
    if (names_hold(&owners->checker->defined, name))
        return text_starts_with(name, "wrapped_");
    /* A search of libm goes on to libc. */
    const bool is_taken =
        names_hold(&owners->checker->needed, name) ||
        (names_hold(&owners->tests->needed, name) && dlsym(dlopen(LIBM_SO, RTLD_LAZY), name));
    return is_taken && !pattern_lists("_[_A-Z]*", name) && !lab_asks_for(name);
}

static void add_rename(struct names *command, const char *name)
{
    char *option = text_format("--redefine-sym=%s=%s" RENAMED, name, name);
    if (!names_hold(command, option))
        names_add(command, "%s", option);
    free(option);
}

static bool run(char *const *command, struct text *said)
{
    text_free(said);
    return subprocess_run(command, said, said) == 0;
}

int archive_make(const char *archive, char *const *objects, const struct compile_table *table,
                 const struct symbols *checker, const struct symbols *tests)
{
    struct symbols student = {0};
    struct names gather = {0};
    /* Plain ar loads every linker plugin, which where clang is installed takes as long as a link.
     */
    names_split(&gather, "gcc-ar rcs", " ");
    names_add(&gather, "%s", archive);
    for (; *objects; objects++) {
        if (access(*objects, F_OK) == 0) {
            symbols_add(&student, *objects);
            names_add(&gather, "%s", *objects);
        }
    }

    const struct owners owners = {table, checker, tests};
    struct names renaming = {0};
    names_add(&renaming, "objcopy");
    names_add(&renaming, "%s", archive);
    for (char **name = student.defined.items; name && *name; name++)
        if (is_private(&owners, *name) || is_librarys(&owners, *name))
            add_rename(&renaming, *name);
    char *path = text_format("%.*s" NEEDS_FILE, (int)(basename(archive) - archive), archive);
    FILE *needs = files_start(path);
    for (char **name = student.needed.items; name && *name; name++) {
        if (!names_hold(&student.defined, *name))
            fprintf(needs, "%s%s\n", is_private(&owners, *name) ? "!" : "", *name);
        if (is_private(&owners, *name))
            add_rename(&renaming, *name);
    }
    files_finish(needs, path);

    struct text said = {0};
    unlink(archive);
    bool is_made = run(gather.items, &said);
    if (!is_made) {
        unlink(archive);
        memcpy(gather.items[0], "ar", sizeof "ar");
        is_made = run(gather.items, &said);
    }
    is_made = is_made && (renaming.count == 2 || run(renaming.items, &said));
    fputs(text_string(&said), stderr);
    text_free(&said);
    free(path);
    names_free(&renaming);
    names_free(&gather);
    symbols_free(&student);
    return !is_made;
}
