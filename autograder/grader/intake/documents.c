/* Plots, documents, and a note of the rest. */
#include "documents.h"

#include "lib/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PLOTS = 40,
    MAX_DOCUMENTS = 40,
    MAX_NAME_BYTES = 200,
    MAX_NAMED_IN_NOTE = 20
};

bool documents_is_plot(const char *path)
{
    return isalnum((unsigned char)*basename(path)) && strlen(basename(path)) < 100 &&
           !path_is_below(path, "solution") &&
           (text_ends_with(path, ".svg") ||
            (path_is_in(path, "plots") && text_ends_with(path, ".csv")));
}

/* No page is among them: a browser would run its scripts when staff follow the link. */
bool documents_has_ending(const char *path)
{
    return *basename(path) != '.' &&
           path_ends_in(path, " .pdf .doc .docx .odt .rtf .pages .txt .md .tex .ipynb .csv .xlsx "
                              ".ods .pptx .odp .png .jpg .jpeg .gif .webp .heic ");
}

/* A week's folder has a README beside labs/, and each README has a page. */
static bool is_handout(const struct intake *intake, const char *path)
{
    const size_t folder = (size_t)(basename(path) - path);
    const char *root = intake->roots.count > 0 ? intake->roots.items[0] : "";
    return strcmp(basename(path), "README.html") == 0 ||
           (strcmp(basename(path), "README.md") == 0 && strncmp(path, root, folder) == 0 &&
            text_starts_with(root + folder, "labs/"));
}

static bool is_as_shipped(const struct manifest *manifest, const struct found *found)
{
    AUTO_FREE char *shipped = text_format("labs/%s/%s", manifest->lab, basename(found->path));
    return names_hold(&manifest->shipped, shipped) &&
           taken_is_as_shipped(manifest->kit, shipped, &found->contents);
}

/* Returns whether it was added. A second document of one name gets a number in front. */
static bool take_file(struct intake *intake, struct found *found, enum file_kind kind)
{
    const char *folder = kind == FILE_PLOT ? PLOTS : DOCUMENTS;
    char *name = text_format("%s%s", folder, basename(found->path));
    const struct taken *there = taken_find(intake, name);
    for (int number = 2;
         kind == FILE_DOCUMENT && there && !io_same_bytes(&there->contents, &found->contents);
         number++) {
        free(name);
        name = text_format("%s%d-%s", folder, number, basename(found->path));
        there = taken_find(intake, name);
    }
    found->is_used = !there || io_same_bytes(&there->contents, &found->contents);
    if (!there)
        taken_add(intake, name, kind, &found->contents);
    free(name);
    return !there;
}

void documents_take(struct intake *intake, const struct manifest *manifest,
                    struct gathering *gathering)
{
    int plots = 0;
    int documents = 0;
    for (struct found *found = gathering->found; found < gathering->found + gathering->count;
         found++) {
        const char *path = found->path;
        if (found->is_used || found->too_large || strlen(basename(path)) > MAX_NAME_BYTES)
            continue;
        if (documents_is_plot(path))
            plots += plots < MAX_PLOTS && take_file(intake, found, FILE_PLOT);
        else if (!documents_has_ending(path) || names_hold(&intake->sources, path))
            continue;
        else if (is_handout(intake, path) || is_as_shipped(manifest, found))
            found->is_used = true;
        else
            documents += documents < MAX_DOCUMENTS && take_file(intake, found, FILE_DOCUMENT);
    }
}

static bool is_worth_a_note(const struct intake *intake, const struct manifest *manifest,
                            const char *path)
{
    return *basename(path) != '.' && !names_hold(&intake->sources, path) &&
           !is_handout(intake, path) && !path_has_shipped_name(manifest, path) &&
           !pattern_lists("Thumbs.db desktop.ini", basename(path));
}

void documents_note_rest(struct intake *intake, const struct manifest *manifest,
                         const struct gathering *gathering)
{
    struct text list = {0};
    size_t count = 0;
    for (size_t i = 0; i < gathering->count + gathering->others.count; i++) {
        const struct found *found = i < gathering->count ? &gathering->found[i] : NULL;
        const char *path = found ? found->path : gathering->others.items[i - gathering->count];
        if ((found && found->is_used) || !is_worth_a_note(intake, manifest, path))
            continue;
        intake->has_other_code |= path_ends_in(path, " .c .cu ");
        if (count++ < MAX_NAMED_IN_NOTE)
            text_printf(&list, "%s%s", count > 1 ? ", " : "", *path ? path : "its online text");
    }
    if (count > MAX_NAMED_IN_NOTE)
        text_add(&list, " and more");
    if (count > 0)
        names_add(&intake->notes, "not taken: %s", list.bytes);
    text_free(&list);
}
