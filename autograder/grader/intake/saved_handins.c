/* Writes, reads and compares the folders under handins/. */
#include "saved_handins.h"

#include "grader/base/digest.h"

#include <string.h>
#include <sys/stat.h>

enum {
    NAME_DIGITS = 12
};

char *saved_handin_name(const struct handin *handin)
{
    struct digest digest = digest_start();
    for (size_t i = 0; i < handin->count; i++)
        digest_add(&digest, handin->files[i].name, &handin->files[i].contents);
    char *name = digest_text(digest);
    name[NAME_DIGITS] = '\0';
    return name;
}

char *saved_handin_code_digest(const struct handin *handin, const struct names *student_files)
{
    AUTO_NAMES headers = {0};
    for (size_t i = 0; i < handin->count; i++)
        if (handin->files[i].kind == FILE_HEADER)
            names_add(&headers, "%s", handin->files[i].name);
    names_sort(&headers);
    struct digest digest = digest_start();
    for (size_t i = 0; i < student_files->count + headers.count; i++) {
        const struct handin_file *file =
            handin_find(handin, i < student_files->count ? student_files->items[i]
                                                         : headers.items[i - student_files->count]);
        if (file)
            digest_add(&digest, file->name, &file->contents);
    }
    return digest_text(digest);
}

/* A document is large and is never run, so one that is there is left as staff have annotated it. */
static bool is_written(const char *path, const struct handin_file *file)
{
    struct stat status;
    if (file->kind == FILE_DOCUMENT)
        return stat(path, &status) == 0;
    AUTO_TEXT kept = {0};
    return text_add_file(&kept, path) && io_same_bytes(&kept, &file->contents);
}

void saved_handin_write(const char *out, const char *folder, const struct handin *handin)
{
    for (size_t i = 0; i < handin->count; i++) {
        AUTO_FREE char *path = text_format("%s/%s/%s", out, folder, handin->files[i].name);
        if (!is_written(path, &handin->files[i]))
            files_write(path, &handin->files[i].contents);
    }
}

struct handin saved_handin_read(const char *out, const char *folder,
                                const struct names *student_files)
{
    struct handin handin = {0};
    AUTO_FREE char *whole = text_format("%s/%s", out, folder);
    AUTO_NAMES names = {0};
    io_list_tree(&names, whole, "", FTS_PHYSICAL);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = text_format("%s/%s", whole, names.items[i]);
        struct text contents = io_read(path);
        handin_add(&handin, names.items[i], handin_file_kind(student_files, names.items[i]),
                   &contents);
    }
    return handin;
}

static bool is_mentioned(const struct handin *handin, const char *header)
{
    AUTO_FREE char *quoted = text_format("%s\"", basename(header));
    bool found = false;
    for (size_t i = 0; i < handin->count && !found; i++)
        found = (handin->files[i].kind == FILE_SOURCE || handin->files[i].kind == FILE_HEADER) &&
                strstr(text_string(&handin->files[i].contents), quoted);
    return found;
}

/* A header that nothing includes any more was dropped on purpose. One pass can add a file that
 * includes the next. */
void saved_handin_fill_gaps(struct handin *handin, const struct handin *earlier,
                            struct names *filled)
{
    size_t before;
    do {
        before = handin->count;
        for (const struct handin_file *old = earlier->files; old < earlier->files + earlier->count;
             old++) {
            if (old->kind == FILE_ORIGINAL || !handin_has_room(handin, old->name) ||
                (old->kind == FILE_HEADER && !is_mentioned(handin, old->name)))
                continue;
            struct text copy = {0};
            text_add_bytes(&copy, text_string(&old->contents), old->contents.length);
            handin_add(handin, old->name, old->kind, &copy);
            if (old->kind <= FILE_ANSWERS)
                names_add(filled, "%s", old->name);
        }
    } while (handin->count > before);
}

static bool has_all(const struct handin *handin, const struct handin *of, enum file_kind kind)
{
    for (const struct handin_file *file = of->files; file < of->files + of->count; file++) {
        const struct handin_file *same =
            file->kind == kind ? handin_find(handin, file->name) : file;
        if (!same || (same != file && !io_same_bytes(&same->contents, &file->contents)))
            return false;
    }
    return true;
}

bool saved_handin_differ(const struct handin *left, const struct handin *right, enum file_kind kind)
{
    return !has_all(left, right, kind) || !has_all(right, left, kind);
}
