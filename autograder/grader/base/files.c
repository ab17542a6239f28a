/* Files that hold grades, or that strangers wrote. */
#include "files.h"

#include "digest.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 512,
    PAGE_BYTES = 4096,
    MAX_NAME_LENGTH = 240
};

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

void files_write_private(const char *path, const struct text *contents)
{
    FILE *file = files_start(path);
    char *draft = files_draft_for(path);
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

void files_give(const char *path, uid_t user, gid_t group, bool shared)
{
    FTS *tree = files_open_tree(path);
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
    FTS *tree = files_open_tree(path);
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
    FTS *tree = files_open_tree(inside);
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
    if (name.length <= MAX_NAME_LENGTH)
        return text_release(&name);
    struct digest digest = digest_start();
    digest_add_string(&digest, "id", id);
    text_free(&name);
    return digest_text(digest);
}
