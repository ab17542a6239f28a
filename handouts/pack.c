/* labkit handouts: makes a week's folder and its archive, from the allow-lists of its labs. */
#include "grader/bundle/parcel.h"
#include "grader/commands/commands.h"
#include "grader/input/course.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct package {
    char *name; /* week-NN */
    char *folder;
    char *folder_draft;
    char *archive;
    struct parcel parcel;
};

static struct package package_open(const char *out, long number)
{
    struct package package = {.name = text_format("week-%02ld", number),
                              .folder = text_format("%s/week-%02ld", out, number),
                              .folder_draft = text_format("%s/.week-%02ld", out, number),
                              .archive = text_format("%s/week-%02ld.tar.gz", out, number)};
    char *mark = text_format("%s/common/lab.mk", package.folder);
    if (access(package.folder, F_OK) == 0 && access(mark, F_OK) != 0)
        errx(2, "will not replace %s: it is not a week's folder", package.folder);
    free(mark);
    files_remove(package.folder_draft);
    package.parcel = parcel_open(package.archive);
    return package;
}

/* Frees the contents. */
static void package_add(struct package *package, const char *path, struct text *contents)
{
    char *in_folder = text_format("%s/%s", package->folder_draft, path);
    char *in_archive = text_format("%s/%s", package->name, path);
    files_write(in_folder, contents);
    parcel_add(&package->parcel, in_archive, contents, PARCEL_PLAIN);
    free(in_archive);
    free(in_folder);
    text_free(contents);
}

static void package_close(struct package *package)
{
    parcel_close(&package->parcel);
    files_remove(package->folder);
    if (rename(package->folder_draft, package->folder) != 0)
        err(2, "cannot put %s in place", package->folder);
    printf("%s\n%s\n", package->folder, package->archive);
    free(package->archive);
    free(package->folder_draft);
    free(package->folder);
    free(package->name);
}

static void write_page(struct text *page, const struct kit *kit, const struct course *course,
                       long number)
{
    const struct week *week = &course->weeks[number];
    text_printf(page, "# %s, week %ld: %s\n\n", course->name, number, week->title);
    char *aims = text_format("handouts/week-%02ld.md", number);
    char *aims_path = text_format("%s/%s", kit->root, aims);
    if (access(aims_path, F_OK) == 0) {
        kit_read_shipped(page, kit, aims);
        text_add(page, "\n");
    }
    free(aims_path);
    free(aims);

    text_add(page, "## Labs\n\n");
    for (size_t i = 0; i < week->labs.count; i++)
        text_printf(page, "- [%s](labs/%s/README.md)\n", week->labs.items[i], week->labs.items[i]);
    text_add(page, "\n");
    kit_read_shipped(page, kit, "handouts/every-week.md");
}

static void pack_week(const struct kit *kit, const struct course *course, long number,
                      const char *out)
{
    const struct names *labs = &course->weeks[number].labs;
    struct package package = package_open(out, number);
    struct text contents = {0};
    write_page(&contents, kit, course, number);
    package_add(&package, "README.md", &contents);
    text_add(&contents, "LABS :=");
    for (size_t i = 0; i < labs->count; i++)
        text_printf(&contents, " %s", labs->items[i]);
    text_add(&contents, "\n\n");
    kit_read_shipped(&contents, kit, "handouts/week.mk");
    package_add(&package, "Makefile", &contents);

    struct names packed = {0};
    for (size_t i = 0; i < labs->count; i++) {
        struct manifest manifest = kit_manifest(kit, labs->items[i]);
        for (size_t k = 0; k < manifest.shipped.count; k++) {
            const char *path = manifest.shipped.items[k];
            if (names_hold(&packed, path))
                continue;
            names_add(&packed, "%s", path);
            kit_read_shipped(&contents, kit, path);
            package_add(&package, path, &contents);
        }
        manifest_free(&manifest);
    }
    names_free(&packed);
    package_close(&package);
}

static int handouts(const struct options *options)
{
    if (options->operand_count != 0 || !options->out)
        errx(2, "give --out, and no other folder\n%s", handouts_command.usage);
    struct kit kit = kit_open(options->kit);
    struct course course = course_read(options->course, &kit);
    const long only = options->week ? course_find_week(&course, options->week) : 0;
    int packed = 0;
    for (long number = 1; number <= LAST_WEEK; number++) {
        if (course.weeks[number].title && (only == 0 || only == number)) {
            pack_week(&kit, &course, number, options->out);
            packed++;
        }
    }
    if (packed == 0)
        errx(2, "%s has no [week N] section", course.path);
    course_free(&course);
    kit_free(&kit);
    return 0;
}

const struct command handouts_command = {
    "handouts", "make the folder and the archive that students get for a week",
    "Usage: labkit handouts --out DIR [OPTION]...\n"
    "\n"
    "Writes DIR/week-NN/ and DIR/week-NN.tar.gz for each week, in place of any earlier ones.\n"
    "\n"
    "  --week N         only this week\n"
    "  --kit DIR        the kit (default: the one that this program belongs to)\n"
    "  --course FILE    the course (default: the kit's handouts/course.ini)\n",
    " week out kit course ", handouts};
