/* Scratch folders. Each holds a file on which its grader keeps a lock, so one that is free is
 * stale. */
#include "scratch.h"

#include "grader/base/files.h"

#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "labkit-grading-"

/* TMPDIR may be shared between machines whose locks are not. */
static char *lock_path(const char *folder)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    return text_format("%s/.in-use-on-%s", folder, host);
}

static void remove_stale(const char *base)
{
    struct names entries = {0};
    files_list(&entries, base);
    for (size_t i = 0; i < entries.count; i++) {
        char *folder = text_format("%s/%s", base, entries.items[i]);
        char *path = lock_path(folder);
        struct stat status;
        const bool is_ours = text_starts_with(entries.items[i], PREFIX) &&
                             lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) &&
                             status.st_uid == geteuid();
        const int lock = is_ours ? open(path, O_RDWR | O_CLOEXEC) : -1;
        if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
            files_remove(folder);
        if (lock >= 0)
            close(lock);
        free(path);
        free(folder);
    }
    names_free(&entries);
}

char *scratch_make(void)
{
    const char *base = getenv("TMPDIR");
    base = base && *base ? base : "/tmp";
    remove_stale(base);
    char *pattern = text_format("%s/" PREFIX "XXXXXX", base);
    if (!mkdtemp(pattern) || (geteuid() == 0 && chmod(pattern, 0711) != 0))
        err(2, "cannot make the scratch folder %s", pattern);
    char *scratch = files_resolve(pattern, "the scratch folder");
    free(pattern);

    /* It is locked before it has the name by which others look for it. */
    char *draft = text_format("%s/.new", scratch);
    char *path = lock_path(scratch);
    const int lock = open(draft, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        rename(draft, path);
    free(path);
    free(draft);
    return scratch;
}

void scratch_remove(char *scratch)
{
    files_remove(scratch);
    free(scratch);
}
