/* Scratch folders. A grader keeps a lock on its own, so one that is free is stale. */
#include "scratch.h"

#include "grader/base/digest.h"
#include "grader/base/files.h"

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

static const char *base_folder(void)
{
    const char *base = getenv("TMPDIR");
    return base && *base ? base : "/tmp";
}

/* TMPDIR may be shared between machines whose locks are not, so the name has a hash of the host's.
 * It is short because MPI makes sockets below it. */
static char *name_start(void)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    struct digest digest = digest_start();
    digest_add_string(&digest, "host", host);
    char *hash = digest_text(digest);
    char *start = text_format("labkit-grading-%.8s-", hash);
    free(hash);
    return start;
}

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_stale(const char *name)
{
    char *folder = text_format("%s/%s", base_folder(), name);
    const int lock = open_folder(folder);
    struct stat status;
    if (lock >= 0 && fstat(lock, &status) == 0 && status.st_uid == geteuid() &&
        flock(lock, LOCK_EX | LOCK_NB) == 0)
        files_remove(folder);
    if (lock >= 0)
        close(lock);
    free(folder);
}

void scratch_remove_stale(void)
{
    char *start = name_start();
    struct names entries = {0};
    files_list(&entries, base_folder());
    for (size_t i = 0; i < entries.count; i++)
        if (text_starts_with(entries.items[i], start) &&
            strlen(entries.items[i]) == strlen(start) + strlen(UNIQUE))
            remove_if_stale(entries.items[i]);
    names_free(&entries);
    free(start);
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
    char *start = name_start();
    char *folder = NULL;
    do {
        free(folder);
        folder = text_format("%s/%s" UNIQUE, base_folder(), start);
        if (!mkdtemp(folder))
            err(2, "cannot make a scratch folder in %s (TMPDIR chooses where)", base_folder());
    } while (!keep_locked(folder));
    if (geteuid() == 0 && chmod(folder, 0711) != 0)
        err(2, "cannot open %s to other users", folder);
    char *scratch = files_resolve(folder, "the scratch folder");
    free(folder);
    free(start);
    return scratch;
}

void scratch_remove(char *scratch)
{
    files_remove(scratch);
    free(scratch);
}
