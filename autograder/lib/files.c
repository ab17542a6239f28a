/* Folders and whole files. */
#include "files.h"

#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_DEPTH = 100
};

bool files_list(struct names *names, const char *folder)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            names_add(names, "%s", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool files_are_same(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool files_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool files_is_within(const char *path, const char *folder)
{
    return text_starts_with(path, folder) &&
           (path[strlen(folder)] == '\0' || path[strlen(folder)] == '/');
}

char *files_resolve(const char *path, const char *what)
{
    char *resolved = realpath(path, NULL);
    if (!resolved)
        err(2, "%s %s", what, path);
    return resolved;
}

static void make_folders_above(const char *path)
{
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        char *folder = text_format("%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) != 0 && !files_is_folder(folder))
            err(2, "cannot make the folder %s", folder);
        free(folder);
    }
}

void files_make_folder(const char *path)
{
    char *inside = text_format("%s/", path);
    make_folders_above(inside);
    free(inside);
}

/* A draft is hidden, and named for its writer, so that two never share one. */
char *files_draft_for(const char *path)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    const char *name = basename(path);
    return text_format("%.*s.%.100s.%s.%d" DRAFT_ENDING, (int)(name - path), path, name, host,
                       getpid());
}

FILE *files_start(const char *path)
{
    char *draft = files_draft_for(path);
    FILE *file = fopen(draft, "we");
    if (!file && errno == ENOENT) {
        make_folders_above(path);
        file = fopen(draft, "we");
    }
    if (!file)
        err(2, "cannot write %s", path);
    free(draft);
    return file;
}

void files_finish(FILE *file, const char *path)
{
    char *draft = files_draft_for(path);
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed || rename(draft, path) != 0) {
        warn("cannot write %s", path);
        unlink(draft);
        exit(2);
    }
    free(draft);
}

void files_write(const char *path, const struct text *contents)
{
    FILE *file = files_start(path);
    fwrite(text_string(contents), 1, contents->length, file);
    files_finish(file, path);
}

void files_copy(const char *from, const char *to)
{
    struct text contents = {0};
    if (!text_add_file(&contents, from))
        err(2, "cannot read %s", from);
    files_write(to, &contents);
    text_free(&contents);
}

FTS *files_open_tree(const char *path)
{
    FTS *tree = fts_open((char *const[]){(char *)path, NULL}, FTS_PHYSICAL, NULL);
    if (!tree)
        err(2, "cannot read %s", path);
    return tree;
}

/* Student code may have closed a folder, or nested them deeper than fts can go. What lies deep is
 * lifted to the top, and this returns true if anything was. */
static bool remove_or_lift(const char *path, int top)
{
    bool lifted = false;
    FTS *tree = files_open_tree(path);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_D)
            chmod(entry->fts_accpath, 0700);
        if (entry->fts_info == FTS_D && entry->fts_level > MAX_DEPTH) {
            char *name = text_format("lifted-%llu", (unsigned long long)entry->fts_statp->st_ino);
            lifted |= renameat(AT_FDCWD, entry->fts_accpath, top, name) == 0;
            fts_set(tree, entry, FTS_SKIP);
            free(name);
        } else if (entry->fts_info != FTS_D && remove(entry->fts_accpath) != 0 && errno != ENOENT &&
                   !lifted) {
            warn("cannot remove %s", entry->fts_path);
        }
    }
    fts_close(tree);
    return lifted;
}

void files_remove(const char *path)
{
    const int top = open(path, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    while (remove_or_lift(path, top))
        continue;
    if (top >= 0)
        close(top);
}
