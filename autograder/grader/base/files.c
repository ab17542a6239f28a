/* Folders and whole files. */
#include "files.h"

#include "digest.h"

#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define DRAFT_ENDING ".labkit-draft"

enum {
    BLOCK_BYTES = 512,
    PAGE_BYTES = 4096,
    DEEPEST_LEVEL = 100,
    LONGEST_NAME = 240
};

void names_add(struct names *names, const char *format, ...)
{
    names->items = resize_array(names->items, names->count + 2, sizeof *names->items);
    va_list values;
    va_start(values, format);
    const int length = vasprintf(&names->items[names->count++], format, values);
    va_end(values);
    if (length < 0)
        errx(2, "out of memory");
    names->items[names->count] = NULL;
}

bool names_hold(const struct names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

void names_join(struct text *text, const struct names *names, const char *separator)
{
    for (size_t i = 0; i < names->count; i++)
        text_printf(text, "%s%s", i > 0 ? separator : "", names->items[i]);
}

void names_free(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (struct names){0};
}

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

bool files_read_plain(struct text *text, const char *path, off_t most)
{
    const int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat status;
    int error = 0;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        error = EINVAL;
    else if (status.st_size > most)
        error = EFBIG;
    else if (!text_add_stream(text, descriptor))
        error = errno;
    close(descriptor);
    errno = error;
    return error == 0;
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

/* A user's default group may be everyone's. Another group, the setgid bit or an ACL is a choice. */
static bool has_chosen_group(const char *path, const struct stat *status)
{
    return (status->st_mode & S_ISGID) || status->st_gid != getegid() ||
           getxattr(path, "system.posix_acl_access", NULL, 0) > 0;
}

void files_make_private_folder(const char *path)
{
    const bool is_new = !files_is_folder(path);
    files_make_folder(path);
    struct stat status;
    if (stat(path, &status) != 0)
        err(2, "cannot read %s", path);
    const mode_t mode = status.st_mode & ALLPERMS;
    if (!is_new && !(mode & S_IRWXO))
        return;
    if (mode & S_ISVTX)
        errx(2, "%s is shared by all accounts; give a folder within it", path);
    const bool keeps_group = has_chosen_group(path, &status) || (!is_new && (mode & S_IWGRP));
    if (chmod(path, mode & ~(mode_t)(keeps_group ? S_IRWXO : S_IRWXG | S_IRWXO)) != 0)
        warn("%s is open to other accounts, and cannot be closed", path);
}

/* A draft is hidden, and named for its writer, so that two never share one. */
static char *draft_for(const char *path)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    const char *name = basename(path);
    return text_format("%.*s.%.100s.%s.%d" DRAFT_ENDING, (int)(name - path), path, name, host,
                       getpid());
}

FILE *files_start(const char *path)
{
    char *draft = draft_for(path);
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
    char *draft = draft_for(path);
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

void files_write_private(const char *path, const struct text *contents)
{
    FILE *file = files_start(path);
    char *draft = draft_for(path);
    struct stat status;
    if (fstat(fileno(file), &status) != 0 ||
        fchmod(fileno(file), status.st_mode & (has_chosen_group(draft, &status) ? S_IRWXU | S_IRWXG
                                                                                : S_IRWXU)) != 0)
        warn("%s cannot be closed to other accounts", path);
    free(draft);
    fwrite(text_string(contents), 1, contents->length, file);
    files_finish(file, path);
}

void files_insist_ours(const char *path, bool (*is_ours)(const char *contents), const char *option)
{
    struct text contents = {0};
    const bool is_free = files_read_plain(&contents, path, INT_MAX)
                             ? is_ours(text_string(&contents))
                             : errno == ENOENT || errno == ENOTDIR;
    text_free(&contents);
    if (!is_free)
        errx(2, "will not replace %s, which labkit did not write; move it, or give another %s",
             path, option);
}

void files_copy(const char *from, const char *to)
{
    struct text contents = {0};
    if (!text_add_file(&contents, from))
        err(2, "cannot read %s", from);
    files_write(to, &contents);
    text_free(&contents);
}

static FTS *open_tree(const char *path)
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
    FTS *tree = open_tree(path);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_D)
            chmod(entry->fts_accpath, 0700);
        if (entry->fts_info == FTS_D && entry->fts_level > DEEPEST_LEVEL) {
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

void files_give(const char *path, uid_t user, gid_t group, bool shared)
{
    FTS *tree = open_tree(path);
    for (const FTSENT *entry; (entry = fts_read(tree));) {
        if (lchown(entry->fts_accpath, user, group) != 0)
            err(2, "cannot give %s to user %u", entry->fts_path, user);
        if (entry->fts_info == FTS_D || entry->fts_info == FTS_F)
            chmod(entry->fts_accpath,
                  (entry->fts_statp->st_mode & S_IXUSR ? 0755 : 0644) & (shared ? 0777 : 0700));
    }
    fts_close(tree);
}

long long files_measure(const char *path, long long most)
{
    FTS *tree = open_tree(path);
    long long total = 0;
    const FTSENT *entry = NULL;
    while (total <= most && (entry = fts_read(tree))) {
        if (entry->fts_info == FTS_DP || entry->fts_info == FTS_NS)
            continue;
        /* Only root can look into a folder that its owner has closed. */
        if (entry->fts_info == FTS_D && geteuid() != 0 &&
            (entry->fts_statp->st_mode & S_IRWXU) != S_IRWXU)
            fchmodat(AT_FDCWD, entry->fts_accpath, S_IRWXU, AT_SYMLINK_NOFOLLOW);
        const long long bytes = (long long)entry->fts_statp->st_blocks * BLOCK_BYTES;
        total += bytes > PAGE_BYTES ? bytes : PAGE_BYTES;
    }
    if (!entry && errno == ENAMETOOLONG)
        total = most + 1;
    fts_close(tree);
    return total;
}

void files_remove_drafts(const char *folder, const char *spared)
{
    char *inside = text_format("%s/.", folder); /* The folder itself may be a link. */
    FTS *tree = open_tree(inside);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_level == 1 && strcmp(entry->fts_name, spared) == 0)
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F && entry->fts_name[0] == '.' &&
                 text_ends_with(entry->fts_name, DRAFT_ENDING))
            unlink(entry->fts_accpath);
    }
    fts_close(tree);
    free(inside);
}

char *files_name_for(const char *id)
{
    struct text name = {0};
    for (const char *at = id; *at; at++) {
        /* What looks like an escape is escaped itself, so no two ids get one name. */
        if (*at == '/' || (*at == '.' && at == id) || (*at == '%' && at[1] == '2'))
            text_printf(&name, "%%%02X", *at);
        else
            text_add_bytes(&name, at, 1);
    }
    if (name.length <= LONGEST_NAME)
        return text_release(&name);
    struct digest digest = digest_start();
    digest_add_string(&digest, "id", id);
    text_free(&name);
    return digest_text(digest);
}
