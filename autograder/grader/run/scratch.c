/* Scratch folders. A grader keeps a lock on its own, so one that is free is stale. */
#include "scratch.h"

#include "grader/base/digest.h"
#include "grader/base/io.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNIQUE "XXXXXX"

enum {
    BLOCK_BYTES = 512,
    PAGE_BYTES = 4096
};

/* TMPDIR may be shared between machines whose locks are not, so the name has a hash of the host's.
 * It is short because MPI makes sockets below it. */
static char *name_start(void)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    AUTO_FREE char *hash = digest_of("host", host, strlen(host));
    return text_format("labkit-grading-%.8s-", hash);
}

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_stale(const char *name)
{
    AUTO_FREE char *folder = text_format("%s/%s", io_temporary_folder(), name);
    const int lock = open_folder(folder);
    struct stat status;
    if (lock >= 0 && fstat(lock, &status) == 0 && status.st_uid == geteuid() &&
        flock(lock, LOCK_EX | LOCK_NB) == 0)
        files_remove(folder);
    if (lock >= 0)
        close(lock);
}

void scratch_remove_stale(void)
{
    AUTO_FREE char *start = name_start();
    AUTO_NAMES entries = {0};
    files_list(&entries, io_temporary_folder());
    for (size_t i = 0; i < entries.count; i++)
        if (text_starts_with(entries.items[i], start) &&
            strlen(entries.items[i]) == strlen(start) + strlen(UNIQUE))
            remove_if_stale(entries.items[i]);
}

/* Until it is locked, another grader may take it for stale. Then this returns false. */
static bool keep_locked(const char *folder)
{
    const int lock = open_folder(folder);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    if (files_is_folder(folder))
        return true;
    if (lock >= 0)
        close(lock);
    return false;
}

char *scratch_make(void)
{
    scratch_remove_stale();
    AUTO_FREE char *start = name_start();
    AUTO_FREE char *folder = NULL;
    do {
        free(folder);
        folder = text_format("%s/%s" UNIQUE, io_temporary_folder(), start);
        if (!mkdtemp(folder))
            err(2, "cannot make a scratch folder in %s (TMPDIR chooses where)",
                io_temporary_folder());
    } while (!keep_locked(folder));
    if (geteuid() == 0 && chmod(folder, 0711) != 0)
        err(2, "cannot open %s to other users", folder);
    return files_resolve(folder, "the scratch folder");
}

void scratch_set_owner(const char *path, uid_t user, gid_t group, bool shared)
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

long long scratch_disk_usage(const char *path, long long max)
{
    FTS *tree = files_open_tree(path);
    long long total = 0;
    const FTSENT *entry = NULL;
    while (total <= max && (entry = fts_read(tree))) {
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
        total = max + 1;
    fts_close(tree);
    return total;
}
