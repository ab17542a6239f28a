/* Writes into an --out folder without harming what others put there. */
#include "outputs.h"

#include "grader/base/digest.h"
#include "grader/base/members.h"
#include "parcel.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIST_NAME ".labkit-written.json"

enum {
    LIST_FORMAT = 1,
    MAX_FILE_BYTES = 1 << 28
};

void outputs_add(struct outputs *outputs, const char *name, const struct text *contents,
                 enum output_access access)
{
    struct output output = {text_format("%s", name), {0}, access};
    text_add_bytes(&output.contents, text_string(contents), contents->length);
    outputs->items = resize_array(outputs->items, outputs->count + 1, sizeof output);
    outputs->items[outputs->count++] = output;
}

static char *digest_of(const struct text *contents)
{
    struct digest digest = digest_start();
    digest_add(&digest, "", contents);
    return digest_text(digest);
}

static void list_file(void *listed, const char *name, const struct text *contents)
{
    char *digest = digest_of(contents);
    member_set(listed, name, digest);
    free(digest);
}

static bool read_file(struct text *contents, const char *folder, const char *name)
{
    char *path = text_format("%s/%s", folder, name);
    const bool found = files_read_plain(contents, path, MAX_FILE_BYTES);
    const int error = errno;
    free(path);
    errno = error;
    return found;
}

static bool is_as_listed(const json_t *listed, const char *folder, const char *name)
{
    struct text contents = {0};
    char *digest = read_file(&contents, folder, name) ? digest_of(&contents) : NULL;
    const bool same = digest && member_is(listed, name, digest);
    free(digest);
    text_free(&contents);
    return same;
}

/* Where the list is lacking, an archive of labkit's vouches for itself and for the files in it. */
static void adopt_archive(json_t *listed, const char *folder, const char *name)
{
    struct text bytes = {0};
    json_t *found = json_object();
    if (!json_object_get(listed, name) && read_file(&bytes, folder, name) &&
        parcel_recognise(name, &bytes, list_file, found)) {
        list_file(listed, name, &bytes);
        if (text_ends_with(name, ".gz"))
            json_object_update_missing(listed, found);
    }
    json_decref(found);
    text_free(&bytes);
}

/* A file that is already as it would be written is no loss: a run that was killed leaves such. */
static void check_room(const struct outputs *outputs, const json_t *listed, const json_t *fresh)
{
    const char *folder = outputs->folder;
    size_t conflicts = 0;
    for (size_t i = 0; i < outputs->count; i++) {
        const char *name = outputs->items[i].name;
        char *path = text_format("%s/%s", folder, name);
        struct stat status;
        if (lstat(path, &status) != 0) {
            if (errno != ENOENT)
                err(2, "cannot write %s", path);
        } else if (!is_as_listed(listed, folder, name) && !is_as_listed(fresh, folder, name)) {
            warnx("will not replace %s: %s", path,
                  json_object_get(listed, name) ? "it has changed since labkit wrote it"
                                                : "labkit did not write it");
            conflicts++;
        }
        free(path);
    }
    if (conflicts > 0)
        errx(2, "move %s away, or give another --out", conflicts > 1 ? "those files" : "that file");
}

/* And each folder above it that this leaves empty. */
static void remove_file(const char *folder, const char *name)
{
    char *path = text_format("%s/%s", folder, name);
    if (unlink(path) != 0)
        err(2, "cannot remove %s", path);
    for (char *slash; (slash = strrchr(path + strlen(folder) + 1, '/'));) {
        *slash = '\0';
        rmdir(path);
    }
    free(path);
}

static void remove_outdated(const char *folder, const char *replaced, json_t *listed,
                            const json_t *fresh)
{
    for (void *at = json_object_iter(listed), *next; at; at = next) {
        next = json_object_iter_next(listed, at);
        const char *name = json_object_iter_key(at);
        if (!files_is_within(name, replaced) || strstr(name, "/../") ||
            json_object_get(fresh, name))
            continue;
        if (is_as_listed(listed, folder, name))
            remove_file(folder, name);
        json_object_del(listed, name);
    }
}

static void write_file(const char *folder, const struct output *output)
{
    char *path = text_format("%s/%s", folder, output->name);
    (output->access == OUTPUT_PRIVATE ? files_write_private : files_write)(path, &output->contents);
    free(path);
}

void outputs_write(struct outputs *outputs, const char *replaced)
{
    char *list_path = text_format("%s/" LIST_NAME, outputs->folder);
    json_t *list = member_read_file(list_path, LIST_FORMAT);
    json_t *listed = json_object();
    json_object_update(listed, json_object_get(list, "files"));
    json_decref(list);
    json_t *fresh = json_object();
    for (size_t i = 0; i < outputs->count; i++) {
        adopt_archive(listed, outputs->folder, outputs->items[i].name);
        list_file(fresh, outputs->items[i].name, &outputs->items[i].contents);
    }
    check_room(outputs, listed, fresh);

    files_make_folder(outputs->folder);
    if (replaced)
        remove_outdated(outputs->folder, replaced, listed, fresh);
    for (size_t i = 0; i < outputs->count; i++) {
        write_file(outputs->folder, &outputs->items[i]);
        free(outputs->items[i].name);
        text_free(&outputs->items[i].contents);
    }
    json_object_update(listed, fresh);
    list = json_pack("{s:i, s:o}", "format", LIST_FORMAT, "files", listed);
    member_write_file(list_path, list);
    json_decref(list);
    json_decref(fresh);
    free(list_path);
    free(outputs->items);
    *outputs = (struct outputs){.folder = outputs->folder};
}
