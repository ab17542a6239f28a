/* Writes, reads and compares the folders under handins/. */
#include "kept.h"

#include "grader/base/digest.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    NAME_DIGITS = 12
};

char *kept_name(const struct intake *intake)
{
    struct digest digest = digest_start();
    for (size_t i = 0; i < intake->count; i++)
        digest_add(&digest, intake->taken[i].name, &intake->taken[i].contents);
    char *name = digest_text(digest);
    name[NAME_DIGITS] = '\0';
    return name;
}

char *kept_code_digest(const struct intake *intake, const struct names *student_files)
{
    struct names headers = {0};
    for (size_t i = 0; i < intake->count; i++)
        if (intake->taken[i].kind == FILE_HEADER)
            names_add(&headers, "%s", intake->taken[i].name);
    names_sort(&headers);
    struct digest digest = digest_start();
    for (size_t i = 0; i < student_files->count + headers.count; i++) {
        const struct taken *taken =
            taken_find(intake, i < student_files->count ? student_files->items[i]
                                                        : headers.items[i - student_files->count]);
        if (taken)
            digest_add(&digest, taken->name, &taken->contents);
    }
    names_free(&headers);
    return digest_text(digest);
}

/* A document is large and is never run, so one that is there is left as staff have annotated it. */
static bool is_written(const char *path, const struct taken *taken)
{
    struct stat status;
    if (taken->kind == FILE_DOCUMENT)
        return stat(path, &status) == 0;
    struct text kept = {0};
    const bool same = text_add_file(&kept, path) && io_same_bytes(&kept, &taken->contents);
    text_free(&kept);
    return same;
}

void kept_write(const char *out, const char *folder, const struct intake *intake)
{
    for (size_t i = 0; i < intake->count; i++) {
        char *path = text_format("%s/%s/%s", out, folder, intake->taken[i].name);
        if (!is_written(path, &intake->taken[i]))
            files_write(path, &intake->taken[i].contents);
        free(path);
    }
}

struct intake kept_read(const char *out, const char *folder, const struct names *student_files)
{
    struct intake intake = {0};
    char *whole = text_format("%s/%s", out, folder);
    struct names names = {0};
    io_list_tree(&names, whole, "", FTS_PHYSICAL);
    for (size_t i = 0; i < names.count; i++) {
        char *path = text_format("%s/%s", whole, names.items[i]);
        struct text contents = io_read(path);
        taken_add(&intake, names.items[i], taken_kind(student_files, names.items[i]), &contents);
        free(path);
    }
    names_free(&names);
    free(whole);
    return intake;
}

static bool is_mentioned(const struct intake *intake, const char *header)
{
    char *quoted = text_format("%s\"", basename(header));
    bool found = false;
    for (size_t i = 0; i < intake->count && !found; i++)
        found = (intake->taken[i].kind == FILE_SOURCE || intake->taken[i].kind == FILE_HEADER) &&
                strstr(text_string(&intake->taken[i].contents), quoted);
    free(quoted);
    return found;
}

/* A header that nothing includes any more was dropped on purpose. One pass can add a file that
 * includes the next. */
void kept_fill_gaps(struct intake *intake, const struct intake *earlier, struct names *filled)
{
    size_t before;
    do {
        before = intake->count;
        for (const struct taken *old = earlier->taken; old < earlier->taken + earlier->count;
             old++) {
            if (old->kind == FILE_ORIGINAL || !taken_has_room(intake, old->name) ||
                (old->kind == FILE_HEADER && !is_mentioned(intake, old->name)))
                continue;
            struct text copy = {0};
            text_add_bytes(&copy, text_string(&old->contents), old->contents.length);
            taken_add(intake, old->name, old->kind, &copy);
            if (old->kind <= FILE_ANSWERS)
                names_add(filled, "%s", old->name);
        }
    } while (intake->count > before);
}

static bool has_all(const struct intake *intake, const struct intake *of, enum file_kind kind)
{
    for (const struct taken *taken = of->taken; taken < of->taken + of->count; taken++) {
        const struct taken *same = taken->kind == kind ? taken_find(intake, taken->name) : taken;
        if (!same || (same != taken && !io_same_bytes(&same->contents, &taken->contents)))
            return false;
    }
    return true;
}

bool kept_differ(const struct intake *left, const struct intake *right, enum file_kind kind)
{
    return !has_all(left, right, kind) || !has_all(right, left, kind);
}
