/* Finds a lab's files in one student's folder. */
#include "intake.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST = 16,
    MOST_ENTRIES = 100000,
    LARGEST_FILE = 1 << 20
};

struct search {
    const struct kit *kit;
    const char *lab;
    struct intake *intake;
};

/* A whole week's folder is a fair hand-in. These parts of it never hold this lab's work. */
static bool is_passed_over(const struct search *search, const char *folder)
{
    static const char *const names[] = {"build", "autograder", "common", "tests", "__MACOSX"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(folder, names[i]) == 0)
            return true;
    return folder[0] == '.' ||
           (strcmp(folder, search->lab) != 0 && names_hold(&search->kit->labs, folder));
}

static int compare_names(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void refuse(const struct search *search, const char *what, const char *why)
{
    if (search->intake->problem.length == 0)
        text_printf(&search->intake->problem, "unreadable: %s: %s", what, why);
}

/* The paths, within folder, of the plain files that have a wanted name. */
static struct names find_candidates(const struct search *search, const char *folder,
                                    const struct names *wanted)
{
    struct names found = {0};
    FTS *tree = fts_open((char *const[]){(char *)folder, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_names);
    if (!tree) {
        refuse(search, "the folder", strerror(errno));
        return found;
    }
    size_t entries = 0;
    for (FTSENT *entry; search->intake->problem.length == 0 && (entry = fts_read(tree));) {
        const char *path = entry->fts_level > 0 ? entry->fts_path + strlen(folder) + 1 : ".";
        const bool is_wanted = entry->fts_level > 0 && names_hold(wanted, entry->fts_name);
        if (++entries > MOST_ENTRIES || entry->fts_level > DEEPEST)
            refuse(search, "the folder", "over 100,000 files, or over 16 folders deep");
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS)
            refuse(search, path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_D && entry->fts_level > 0 &&
                 is_passed_over(search, entry->fts_name))
            fts_set(tree, entry, FTS_SKIP);
        else if (is_wanted && entry->fts_info == FTS_F)
            names_add(&found, "%s", path);
        else if (is_wanted && entry->fts_info != FTS_DP)
            names_add(&search->intake->notes, "%s is not a plain file, and was left out", path);
    }
    fts_close(tree);
    return found;
}

static void take_file(const struct search *search, const char *folder, const char *name,
                      const struct names *candidates, const char *destination)
{
    struct intake *intake = search->intake;
    const char *source = NULL;
    struct text taken = {0};
    for (size_t i = 0; i < candidates->count && intake->problem.length == 0; i++) {
        const char *candidate = candidates->items[i];
        if (strcmp(basename(candidate), name) != 0)
            continue;
        char *path = text_format("%s/%s", folder, candidate);
        struct text other = {0};
        if (!files_read_plain(source ? &other : &taken, path, LARGEST_FILE))
            refuse(search, candidate, errno == EFBIG ? "larger than 1 MiB" : strerror(errno));
        else if (!source)
            source = candidate;
        else if (other.length != taken.length ||
                 memcmp(text_string(&other), text_string(&taken), taken.length) != 0)
            text_printf(&intake->problem, "ambiguous: %s and %s differ; remove one", source,
                        candidate);
        text_free(&other);
        free(path);
    }

    if (source) {
        char *path = text_format("%s/%s", destination, name);
        files_write(path, &taken);
        names_add(&intake->sources, "%s", source);
        free(path);
    }
    text_free(&taken);
}

struct intake intake_take(const char *folder, const struct names *wanted, const struct kit *kit,
                          const char *lab, const char *destination)
{
    struct intake intake = {0};
    if (!files_is_folder(folder)) {
        text_add(&intake.problem, "not a folder: unpack it into a folder named for the student");
        return intake;
    }

    const struct search search = {kit, lab, &intake};
    struct names candidates = find_candidates(&search, folder, wanted);
    for (size_t i = 0; i < wanted->count; i++)
        take_file(&search, folder, wanted->items[i], &candidates, destination);
    names_free(&candidates);

    /* This may as well be the wrong --lab, or an archive not yet unpacked, so it is no zero. */
    if (intake.problem.length == 0 && intake.sources.count == 0) {
        text_add(&intake.problem, "no hand-in: the folder holds none of");
        for (size_t i = 0; i < wanted->count; i++)
            text_printf(&intake.problem, " %s", wanted->items[i]);
    }
    return intake;
}

void intake_free(struct intake *intake)
{
    names_free(&intake->sources);
    names_free(&intake->notes);
    text_free(&intake->problem);
}
