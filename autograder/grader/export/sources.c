/* Lays out a class's sources. The folder has a list of the files written, each with its digest. */
#include "sources.h"

#include "grader/base/digest.h"
#include "grader/intake/kept.h"
#include "grader/marks/store.h"

#include <err.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIST_NAME ".labkit-sources.json"

enum {
    LIST_FORMAT = 1,
    LARGEST_FILE = 16 << 20
};

struct layout {
    const char *folder;
    struct names names;   /* From the folder. */
    struct names origins; /* Where each is copied from. */
    json_t *digests;      /* By name. */
    size_t students;
    bool has_subfolders;
};

/* NULL if it is not a plain file. */
static json_t *digest_file(const char *path)
{
    struct text contents = {0};
    json_t *result = NULL;
    if (files_read_plain(&contents, path, LARGEST_FILE)) {
        struct digest digest = digest_start();
        digest_add(&digest, "", &contents);
        char *digits = digest_text(digest);
        result = json_string(digits);
        free(digits);
    }
    text_free(&contents);
    return result;
}

/* Returns whether the folder `from` has any of the files. */
static bool plan_folder(struct layout *layout, const struct names *files, const char *from,
                        const char *to)
{
    const size_t before = layout->names.count;
    for (size_t i = 0; i < files->count; i++) {
        char *origin = text_format("%s/%s", from, files->items[i]);
        layout->has_subfolders |= strchr(files->items[i], '/') != NULL;
        json_t *digest = digest_file(origin);
        if (!digest && errno != ENOENT)
            err(2, "cannot read %s", origin);
        if (digest) {
            names_add(&layout->origins, "%s", origin);
            names_add(&layout->names, "%s/%s", to, files->items[i]);
            json_object_set_new(layout->digests, layout->names.items[layout->names.count - 1],
                                digest);
        }
        free(origin);
    }
    return layout->names.count > before;
}

static void plan_student(struct layout *layout, const struct names *files, const char *out,
                         const char *lab, const struct entry *entry)
{
    json_t *record = store_read(out, lab, entry->student);
    const char *kept = member_text(record, "folder");
    char *name = files_name_for(entry->student);
    char *from = text_format("%s/%s", out, kept);
    char *to = text_format("students/%s", name);
    struct names all = {0};
    struct names code = {0};
    if (*kept)
        kept_list(&all, from);
    for (size_t i = 0; i < all.count; i++)
        if (taken_kind(files, all.items[i]) <= FILE_HEADER)
            names_add(&code, "%s", all.items[i]);
    if (plan_folder(layout, &code, from, to))
        layout->students++;
    else
        printf("%s is left out: %s\n", entry->student,
               *kept || !*member_text(record, "problem") ? "the sources are not kept; grade again"
                                                         : member_text(record, "problem"));
    names_free(&code);
    names_free(&all);
    free(to);
    free(from);
    free(name);
    json_decref(record);
}

/* Whether the file is as either list has it. */
static bool is_ours(const char *path, const json_t *listed, const json_t *also_listed)
{
    json_t *digest = digest_file(path);
    const bool ours = json_equal(digest, listed) || json_equal(digest, also_listed);
    json_decref(digest);
    return ours;
}

/* A file that is already as it would be written is no loss: a run that was killed leaves such. */
static void check_room(const struct layout *layout, const json_t *earlier)
{
    for (size_t i = 0; i < layout->names.count; i++) {
        const char *name = layout->names.items[i];
        char *path = text_format("%s/%s", layout->folder, name);
        struct stat status;
        if (lstat(path, &status) == 0 &&
            !is_ours(path, json_object_get(earlier, name), json_object_get(layout->digests, name)))
            errx(2,
                 "will not replace %s, which labkit did not write; move it, or give another --to",
                 path);
        free(path);
    }
}

static void remove_outdated(const struct layout *layout, json_t *earlier)
{
    for (void *at = json_object_iter(earlier); at; at = json_object_iter_next(earlier, at)) {
        const char *name = json_object_iter_key(at);
        char *path = text_format("%s/%s", layout->folder, name);
        if (!json_object_get(layout->digests, name) &&
            !strstr(path + strlen(layout->folder), "/../") &&
            is_ours(path, json_object_iter_value(at), NULL) && unlink(path) == 0)
            while (strlen(dirname(path)) > strlen(layout->folder) && rmdir(path) == 0)
                continue;
        free(path);
    }
}

static void write_layout(const struct layout *layout)
{
    char *list_path = text_format("%s/" LIST_NAME, layout->folder);
    json_t *list = member_read_file(list_path, LIST_FORMAT);
    check_room(layout, json_object_get(list, "files"));
    files_make_private_folder(layout->folder);
    remove_outdated(layout, json_object_get(list, "files"));
    json_decref(list);
    for (size_t i = 0; i < layout->names.count; i++) {
        char *path = text_format("%s/%s", layout->folder, layout->names.items[i]);
        files_copy(layout->origins.items[i], path);
        free(path);
    }
    list = json_pack("{s:i, s:O}", "format", LIST_FORMAT, "files", layout->digests);
    member_write_file(list_path, list);
    json_decref(list);
    free(list_path);
}

static void print_commands(const struct layout *layout, const struct names *files)
{
    struct text bases = {0};
    bool has_cuda = false;
    for (size_t i = 0; i < files->count; i++) {
        text_add(&bases, " -b base/");
        text_add_shell_word(&bases, files->items[i]);
        has_cuda |= text_ends_with(files->items[i], ".cu");
    }
    char *whole = files_resolve(layout->folder, "--to");
    struct text folder = {0};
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
    text_free(&folder);
    free(whole);
    text_free(&bases);
}

void sources_lay_out(const struct kit *kit, const char *out, const struct lab_roll *lab,
                     const char *folder)
{
    kit_need_lab(kit, lab->lab);
    struct manifest manifest = kit_manifest(kit, lab->lab);
    struct layout layout = {.folder = folder, .digests = json_object()};
    char *skeleton = text_format("%s/labs/%s", kit->root, lab->lab);
    plan_folder(&layout, &manifest.student_files, skeleton, "base");
    free(skeleton);
    for (size_t i = 0; i < lab->count; i++)
        plan_student(&layout, &manifest.student_files, out, lab->lab, &lab->entries[i]);
    fflush(stdout);
    if (layout.students == 0)
        errx(2, "%s holds nobody's sources for %s", out, lab->lab);
    write_layout(&layout);
    print_commands(&layout, &manifest.student_files);
    json_decref(layout.digests);
    names_free(&layout.origins);
    names_free(&layout.names);
    manifest_free(&manifest);
}
