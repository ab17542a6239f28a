/* Makes the archive of the student's objects. */
#include "archive.h"

#include "lib/files.h"
#include "lib/subprocess.h"
#include "refusals.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool run(char *const *command, struct text *said)
{
    text_free(said);
    return subprocess_run(command, said, said) == 0;
}

int archive_make(const char *archive, char *const *objects, const struct checker *checker,
                 const struct symbols *tests)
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
            char *stubs = refusals_object(*objects);
            if (access(stubs, F_OK) == 0)
                names_add(&gather, "%s", stubs);
            free(stubs);
        }
    }

    struct names renaming = {0};
    names_add(&renaming, "objcopy");
    names_add(&renaming, "%s", archive);
    for (char **name = student.defined.items; name && *name; name++)
        if (is_private(checker, *name) || is_librarys(checker, tests, *name))
            add_rename(&renaming, *name);
    char *path = text_format("%.*s" NEEDS_FILE, (int)(basename(archive) - archive), archive);
    FILE *needs = files_start(path);
    for (char **name = student.needed.items; name && *name; name++) {
        if (!names_hold(&student.defined, *name))
            fprintf(needs, "%s%s\n", is_private(checker, *name) ? "!" : "", *name);
        if (is_private(checker, *name))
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
