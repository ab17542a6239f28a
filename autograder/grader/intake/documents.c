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
static bool is_handout(const struct handin *handin, const char *path)
{
    const size_t folder = (size_t)(basename(path) - path);
    const char *root = handin->roots.count > 0 ? handin->roots.items[0] : "";
    return strcmp(basename(path), "README.html") == 0 ||
           (strcmp(basename(path), "README.md") == 0 && strncmp(path, root, folder) == 0 &&
            text_starts_with(root + folder, "labs/"));
}

static bool is_as_shipped(const struct manifest *manifest, const struct scanned_file *found)
{
    AUTO_FREE char *shipped = text_format("labs/%s/%s", manifest->lab, basename(found->path));
    return names_hold(&manifest->shipped, shipped) &&
           handin_is_as_shipped(manifest->kit, shipped, &found->contents);
}

/* Returns whether it was added. A second document of one name gets a number in front. */
static bool take_file(struct handin *handin, struct scanned_file *found, enum file_kind kind)
{
    const char *folder = kind == FILE_PLOT ? PLOTS : DOCUMENTS;
    AUTO_FREE char *name = text_format("%s%s", folder, basename(found->path));
    const struct handin_file *there = handin_find(handin, name);
    for (int number = 2;
         kind == FILE_DOCUMENT && there && !io_same_bytes(&there->contents, &found->contents);
         number++) {
        free(name);
        name = text_format("%s%d-%s", folder, number, basename(found->path));
        there = handin_find(handin, name);
    }
    found->is_used = !there || io_same_bytes(&there->contents, &found->contents);
    if (!there)
        handin_add(handin, name, kind, &found->contents);
    return !there;
}

void documents_take(struct handin *handin, const struct manifest *manifest, struct scan *scan)
{
    int plots = 0;
    int documents = 0;
    for (struct scanned_file *found = scan->found; found < scan->found + scan->count; found++) {
        const char *path = found->path;
        if (found->is_used || found->too_large || strlen(basename(path)) > MAX_NAME_BYTES)
            continue;
        if (documents_is_plot(path))
            plots += plots < MAX_PLOTS && take_file(handin, found, FILE_PLOT);
        else if (!documents_has_ending(path) || names_hold(&handin->sources, path))
            continue;
        else if (is_handout(handin, path) || is_as_shipped(manifest, found))
            found->is_used = true;
        else
            documents += documents < MAX_DOCUMENTS && take_file(handin, found, FILE_DOCUMENT);
    }
}

static bool is_worth_a_note(const struct handin *handin, const struct manifest *manifest,
                            const char *path)
{
    return *basename(path) != '.' && !names_hold(&handin->sources, path) &&
           !is_handout(handin, path) && !path_has_shipped_name(manifest, path) &&
           !pattern_lists("Thumbs.db desktop.ini", basename(path));
}

void documents_note_rest(struct handin *handin, const struct manifest *manifest,
                         const struct scan *scan)
{
    AUTO_TEXT list = {0};
    size_t count = 0;
    for (size_t i = 0; i < scan->count + scan->others.count; i++) {
        const struct scanned_file *found = i < scan->count ? &scan->found[i] : NULL;
        const char *path = found ? found->path : scan->others.items[i - scan->count];
        if ((found && found->is_used) || !is_worth_a_note(handin, manifest, path))
            continue;
        handin->has_other_code |= path_ends_in(path, " .c .cu ");
        if (count++ < MAX_NAMED_IN_NOTE)
            text_printf(&list, "%s%s", count > 1 ? ", " : "", *path ? path : "its online text");
    }
    if (count > MAX_NAMED_IN_NOTE)
        text_add(&list, " and more");
    if (count > 0)
        names_add(&handin->notes, "not taken: %s", list.bytes);
}
