/* Where the kit is, which labs it has, and which of its files students may see. */
#include "kit.h"

#include "lib/catalog.h"
#include "lib/pattern.h"
#include "supervisor.h"

#include <err.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *find_own_kit(void)
{
    AUTO_FREE char *program = files_resolve("/proc/self/exe", "cannot follow");
    const char *folder = dirname(program);
    static const char *const places[] = {"../share/labkit", ".."};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        AUTO_FREE char *place = text_format("%s/%s", folder, places[i]);
        if (io_exists(place, "common/lab.mk"))
            return files_resolve(place, "the kit");
    }
    errx(2, "there is no kit beside %s; say where it is with --kit DIR", folder);
}

struct kit kit_open(const char *given)
{
    struct kit kit = {.root = given ? files_resolve(given, "--kit") : find_own_kit()};
    AUTO_FREE char *folder = text_format("%s/labs", kit.root);
    AUTO_NAMES entries = {0};
    if (!io_exists(kit.root, "common/lab.mk") || !files_list(&entries, folder))
        errx(2, "%s is not a kit: it must hold common/lab.mk and labs/", kit.root);
    for (size_t i = 0; i < entries.count; i++) {
        AUTO_FREE char *lab = text_format("%s/%s", folder, entries.items[i]);
        if (io_exists(lab, "Makefile"))
            names_add(&kit.labs, "%s", entries.items[i]);
    }
    return kit;
}

void kit_free(struct kit *kit)
{
    free(kit->root);
    names_free(&kit->labs);
}

void kit_need_lab(const struct kit *kit, const char *lab)
{
    if (names_hold(&kit->labs, lab))
        return;
    struct text known = {0};
    names_join(&known, &kit->labs, ", ");
    errx(2, "there is no lab \"%s\"; the kit has %s", lab, text_string(&known));
}

void kit_need_solutions(const struct kit *kit)
{
    AUTO_FREE char *path = text_format("%s/solutions", kit->root);
    if (access(path, R_OK | X_OK) != 0)
        err(2, "this needs the kit's solutions, so run it as their owner: %s", path);
}

static void add_test_files(struct names *paths, const struct kit *kit, const char *format,
                           const char *lab)
{
    AUTO_FREE char *folder = text_format(format, kit->root, lab);
    AUTO_NAMES files = {0};
    files_list(&files, folder);
    for (size_t i = 0; i < files.count; i++)
        if (pattern_lists("*.c *.cu", files.items[i]))
            names_add(paths, "%s/%s", folder, files.items[i]);
}

void kit_check_tests(const struct kit *kit, const struct names *labs)
{
    struct text errors = {0};
    for (size_t i = 0; i < labs->count; i++) {
        const size_t before = errors.length;
        for (int with_hidden = 0; with_hidden < 2 && errors.length == before; with_hidden++) {
            AUTO_NAMES paths = {0};
            if (with_hidden)
                add_test_files(&paths, kit, "%s/solutions/%s/hidden", labs->items[i]);
            add_test_files(&paths, kit, "%s/labs/%s/tests", labs->items[i]);
            struct catalog catalog = catalog_read(paths.items);
            if (catalog.error)
                text_printf(&errors, "\nlabs/%s: %s", labs->items[i], catalog.error);
            catalog_free(&catalog);
        }
    }
    if (errors.length > 0)
        errx(2, "nothing was packed, because `make list` fails:%s", errors.bytes);
}

/* Told this, the Makefile need not build the driver, so the kit may be read-only. */
static char *list_suites(const struct kit *kit, const char *lab)
{
    AUTO_NAMES paths = {0};
    add_test_files(&paths, kit, "%s/labs/%s/tests", lab);
    struct catalog catalog = catalog_read(paths.items);
    struct text setting = {0};
    text_add(&setting, "SUITES=");
    for (size_t i = 0; i < catalog.count; i++)
        if (i == 0 || catalog.tests[i].file != catalog.tests[i - 1].file)
            text_printf(&setting, " tests/%s:%s", strrchr(catalog.tests[i].file, '/') + 1,
                        catalog.tests[i].checker);
    catalog_free(&catalog);
    return text_release(&setting);
}

struct manifest kit_manifest(const struct kit *kit, const char *lab)
{
    AUTO_FREE char *suites = list_suites(kit, lab);
    AUTO_FREE char *folder = text_format("%s/labs/%s", kit->root, lab);
    AUTO_TEXT output = {0};
    if (!supervisor_run_command(
            (char *const[]){"make", "-s", "-C", folder, "manifest", suites, NULL}, &output) ||
        output.length == 0)
        errx(2, "`make manifest` failed in %s:\n%s", folder, text_string(&output));

    struct manifest manifest = {.kit = kit, .lab = lab};
    AUTO_NAMES lines = {0};
    names_split(&lines, output.bytes, "\n");
    for (char **line = lines.items; line && *line; line++)
        if (text_starts_with(*line, "student "))
            names_add(&manifest.student_files, "%s", *line + strlen("student "));
        else if (text_starts_with(*line, "ship "))
            names_add(&manifest.shipped, "%s", *line + strlen("ship "));
    return manifest;
}

void manifest_free(struct manifest *manifest)
{
    names_free(&manifest->student_files);
    names_free(&manifest->shipped);
}

bool kit_affects_score(const char *path)
{
    return !pattern_lists("*.md *.gp *.svg */bench.c */bench.cu */once.cu */run.c", path);
}

void kit_list_tree(struct names *paths, const struct kit *kit, const char *start)
{
    io_list_tree(paths, kit->root, start, FTS_LOGICAL);
}

bool kit_holds(const struct kit *kit, const char *path)
{
    return io_exists(kit->root, path);
}

void kit_read(struct text *contents, const struct kit *kit, const char *path)
{
    AUTO_FREE char *whole = text_format("%s/%s", kit->root, path);
    AUTO_TEXT file = io_read(whole);
    text_add_bytes(contents, text_string(&file), file.length);
}

void kit_read_shipped(struct text *contents, const struct kit *kit, const char *path)
{
    AUTO_FREE char *whole = text_format("%s/%s", kit->root, path);
    AUTO_FREE char *resolved = files_resolve(whole, "cannot ship");
    if (strcmp(whole, resolved) != 0 || files_is_within(path, "solutions"))
        errx(2,
             "will not ship %s: it is really %s, and students get only plain files from outside "
             "solutions/",
             path, resolved);
    kit_read(contents, kit, path);
}

void kit_copy_shipped(const struct manifest *manifest, const char *folder)
{
    for (size_t i = 0; i < manifest->shipped.count; i++) {
        AUTO_FREE char *path = text_format("%s/%s", folder, manifest->shipped.items[i]);
        AUTO_TEXT contents = {0};
        kit_read_shipped(&contents, manifest->kit, manifest->shipped.items[i]);
        files_write(path, &contents);
    }
}
