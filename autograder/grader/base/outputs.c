/* Writes files without harming what others put there. */
#include "outputs.h"

#include "digest.h"
#include "json.h"

#include <err.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LIST_FORMAT = 1,
    MAX_FILE_BYTES = INT_MAX
};

struct outputs outputs_start(const char *out)
{
    return (struct outputs){.folder = out, .list_name = ".labkit-written.json", .option = "--out"};
}

void outputs_add(struct outputs *outputs, const char *name, const struct text *contents,
                 enum output_access access)
{
    struct output output = {text_format("%s", name), {0}, access};
    text_add_bytes(&output.contents, text_string(contents), contents->length);
    outputs->items = resize_array(outputs->items, outputs->count + 1, sizeof output);
    outputs->items[outputs->count++] = output;
}

void outputs_add_archive(struct outputs *outputs, struct archive_writer *writer,
                         enum output_access access)
{
    AUTO_FREE char *name = text_format("%s", writer->name);
    AUTO_TEXT bytes = archive_writer_close(writer);
    outputs_add(outputs, name, &bytes, access);
}

static void list_file(void *listed, const char *name, const struct text *contents)
{
    AUTO_FREE char *digest = digest_of("", text_string(contents), contents->length);
    json_set_text(listed, name, digest);
}

/* The digest of what is at the path, to free: NULL if nothing is, and "" if it is no plain file. */
static char *read_existing(struct text *contents, const char *path)
{
    if (io_read_regular(contents, path, MAX_FILE_BYTES))
        return digest_of("", text_string(contents), contents->length);
    if (errno == ENOTDIR)
        err(2, "cannot write %s", path);
    return errno == ENOENT ? NULL : text_format("%s", "");
}

static bool is_as_listed(const json_t *listed, const char *name, const char *digest)
{
    return digest && *digest && json_text_is(listed, name, digest);
}

static void warn_of_conflict(const char *path, bool is_listed)
{
    warnx("will not replace %s: %s", path,
          is_listed ? "it has changed since labkit wrote it" : "labkit did not write it");
}

static _Noreturn void refuse(size_t conflicts, const char *option)
{
    errx(2, "move %s away, or give another %s", conflicts > 1 ? "those files" : "that file",
         option);
}

/* Where the list is lacking, an archive of labkit's vouches for itself and for the files in it. */
static void adopt_archive(json_t *listed, const char *folder, const char *name)
{
    AUTO_FREE char *path = text_format("%s/%s", folder, name);
    AUTO_TEXT bytes = {0};
    json_auto_t *found = json_object();
    if (!json_object_get(listed, name) && io_read_regular(&bytes, path, MAX_FILE_BYTES) &&
        archive_writer_recognise(name, &bytes, list_file, found)) {
        list_file(listed, name, &bytes);
        if (text_ends_with(name, ".gz"))
            json_object_update_missing(listed, found);
    }
}

/* A file that is already as it would be written is no loss: a run that was killed leaves such. */
static void check_conflicts(const struct outputs *outputs, const json_t *listed,
                            const json_t *fresh)
{
    size_t conflicts = 0;
    for (size_t i = 0; i < outputs->count; i++) {
        const char *name = outputs->items[i].name;
        AUTO_FREE char *path = text_format("%s/%s", outputs->folder, name);
        AUTO_TEXT contents = {0};
        AUTO_FREE char *digest = read_existing(&contents, path);
        if (digest && !is_as_listed(listed, name, digest) && !is_as_listed(fresh, name, digest)) {
            warn_of_conflict(path, json_object_get(listed, name));
            conflicts++;
        }
    }
    if (conflicts > 0)
        refuse(conflicts, outputs->option);
}

/* And each folder above it that this leaves empty. */
static void remove_if_unedited(const char *folder, const char *name, const json_t *listed)
{
    AUTO_FREE char *path = text_format("%s/%s", folder, name);
    AUTO_TEXT contents = {0};
    AUTO_FREE char *digest = io_exists(folder, name) ? read_existing(&contents, path) : NULL;
    if (!is_as_listed(listed, name, digest) || strstr(path + strlen(folder), "/../"))
        return;
    if (unlink(path) != 0)
        err(2, "cannot remove %s", path);
    for (char *slash; (slash = strrchr(path + strlen(folder) + 1, '/'));) {
        *slash = '\0';
        rmdir(path);
    }
}

void outputs_write(struct outputs *outputs, const char *replaced)
{
    AUTO_FREE char *list_path = text_format("%s/%s", outputs->folder, outputs->list_name);
    json_auto_t *list = json_read_or_start(list_path, LIST_FORMAT);
    json_t *listed = json_ensure(list, "files", json_object());
    json_auto_t *fresh = json_object();
    for (size_t i = 0; i < outputs->count; i++) {
        adopt_archive(listed, outputs->folder, outputs->items[i].name);
        list_file(fresh, outputs->items[i].name, &outputs->items[i].contents);
    }
    check_conflicts(outputs, listed, fresh);

    (outputs->is_private ? io_make_private_folder : files_make_folder)(outputs->folder);
    for (void *at = json_object_iter(listed), *next; replaced && at; at = next) {
        next = json_object_iter_next(listed, at);
        const char *name = json_object_iter_key(at);
        if (text_starts_with(name, replaced) && !json_object_get(fresh, name)) {
            remove_if_unedited(outputs->folder, name, listed);
            json_object_del(listed, name);
        }
    }
    for (struct output *item = outputs->items; item < outputs->items + outputs->count; item++) {
        AUTO_FREE char *path = text_format("%s/%s", outputs->folder, item->name);
        (item->access == OUTPUT_PRIVATE ? io_write_private : files_write)(path, &item->contents);
        free(item->name);
        text_free(&item->contents);
    }
    free(outputs->items);
    json_object_update(listed, fresh);
    json_write_file(list_path, list);
}

/* This list goes from digests to paths, so an export may be moved or renamed. */
void outputs_write_export(const char *out, const char *to, const struct text *contents)
{
    AUTO_FREE char *list_path = text_format("%s/exports.json", out);
    json_auto_t *list = json_read_or_start(list_path, LIST_FORMAT);
    json_t *listed = json_ensure(list, "files", json_object());
    AUTO_FREE char *fresh = digest_of("", text_string(contents), contents->length);
    json_set_text(listed, fresh, to);
    AUTO_TEXT old = {0};
    AUTO_FREE char *digest = read_existing(&old, to);
    if (digest && (!*digest || (old.length > 0 && !json_object_get(listed, digest)))) {
        warn_of_conflict(to, false);
        refuse(1, "--to");
    }
    if (access(out, W_OK) == 0)
        json_write_file(list_path, list);
    io_write_private(to, contents);
}

void outputs_check_replaceable(const char *path, bool (*is_ours)(const char *contents))
{
    AUTO_TEXT old = {0};
    AUTO_FREE char *digest = read_existing(&old, path);
    if (digest && (!is_ours || !is_ours(text_string(&old)))) {
        warn_of_conflict(path, false);
        refuse(1, "--out");
    }
}
