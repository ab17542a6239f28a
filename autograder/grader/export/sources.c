/* Lays out a class's sources. */
#include "sources.h"

#include "grader/base/outputs.h"
#include "grader/intake/handin.h"
#include "grader/store/store.h"

#include <err.h>
#include <errno.h>
#include <string.h>

enum {
    MAX_FILE_BYTES = 16 << 20
};

struct layout {
    struct outputs outputs;
    size_t students;
    bool has_subfolders;
};

/* Returns whether the folder `from` has any of the files. */
static bool plan_folder(struct layout *layout, const struct names *files, const char *from,
                        const char *to)
{
    const size_t before = layout->outputs.count;
    for (size_t i = 0; i < files->count; i++) {
        AUTO_FREE char *origin = text_format("%s/%s", from, files->items[i]);
        AUTO_FREE char *name = text_format("%s/%s", to, files->items[i]);
        AUTO_TEXT contents = {0};
        layout->has_subfolders |= strchr(files->items[i], '/') != NULL;
        if (io_read_regular(&contents, origin, MAX_FILE_BYTES))
            outputs_add(&layout->outputs, name, &contents, OUTPUT_SHARED);
        else if (errno != ENOENT)
            err(2, "cannot read %s", origin);
    }
    return layout->outputs.count > before;
}

static void plan_student(struct layout *layout, const struct names *files, const char *out,
                         const char *lab, const struct student_grade *entry)
{
    json_auto_t *record = store_read(out, lab, entry->student);
    const char *kept = json_get_text(record, "folder");
    AUTO_FREE char *name = store_file_name(entry->student);
    AUTO_FREE char *from = text_format("%s/%s", out, kept);
    AUTO_FREE char *to = text_format("students/%s", name);
    AUTO_NAMES all = {0};
    AUTO_NAMES code = {0};
    if (*kept)
        io_list_tree(&all, from, "", FTS_PHYSICAL);
    for (size_t i = 0; i < all.count; i++)
        if (handin_file_kind(files, all.items[i]) <= FILE_HEADER)
            names_add(&code, "%s", all.items[i]);
    if (plan_folder(layout, &code, from, to))
        layout->students++;
    else
        printf("%s is left out: %s\n", entry->student,
               *kept || !*json_get_text(record, "problem") ? "the sources are not kept; grade again"
                                                           : json_get_text(record, "problem"));
}

static void print_commands(const struct layout *layout, const struct names *files)
{
    AUTO_TEXT bases = {0};
    bool has_cuda = false;
    for (size_t i = 0; i < files->count; i++) {
        text_add(&bases, " -b base/");
        text_add_shell_word(&bases, files->items[i]);
        has_cuda |= text_ends_with(files->items[i], ".cu");
    }
    AUTO_FREE char *whole = files_resolve(layout->outputs.folder, "--to");
    AUTO_TEXT folder = {0};
    text_add_shell_word(&folder, whole);
    printf("The sources of %zu student%s are laid out. To compare them:\n\n"
           "  cd %s\n"
           "  moss -l %s -d%s %s\n"
           "  java -jar jplag.jar -l %s -bc base students\n\n"
           "Use either. MOSS sends the sources and the ids to its server; JPlag runs here.\n",
           layout->students, layout->students == 1 ? "" : "s", text_string(&folder),
           has_cuda ? "cc" : "c", text_string(&bases),
           layout->has_subfolders ? "students/*/*.*" : "students/*/*",
           has_cuda ? "cpp -p .c,.h,.cu" : "c");
}

void sources_lay_out(const struct kit *kit, const char *out, const struct lab_grades *lab,
                     const char *folder)
{
    kit_need_lab(kit, lab->lab);
    struct manifest manifest = kit_manifest(kit, lab->lab);
    struct layout layout = {.outputs = {.folder = folder,
                                        .list_name = ".labkit-sources.json",
                                        .option = "--to",
                                        .is_private = true}};
    AUTO_FREE char *skeleton = text_format("%s/labs/%s", kit->root, lab->lab);
    plan_folder(&layout, &manifest.student_files, skeleton, "base");
    for (size_t i = 0; i < lab->count; i++)
        plan_student(&layout, &manifest.student_files, out, lab->lab, &lab->entries[i]);
    fflush(stdout);
    if (layout.students == 0)
        errx(2, "%s holds nobody's sources for %s", out, lab->lab);
    outputs_write(&layout.outputs, "");
    print_commands(&layout, &manifest.student_files);
    manifest_free(&manifest);
}
