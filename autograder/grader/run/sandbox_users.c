/* Spare user ids. A claim is a socket with an abstract name, which ends with its process. */
#include "sandbox_users.h"

#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

/* Neither Debian nor systemd gives these out, and a container with 65,536 ids has them. */
enum {
    FIRST_ID = 60600,
    LAST_ID = 61183
};

static bool has_processes(uid_t id)
{
    AUTO_NAMES entries = {0};
    files_list(&entries, "/proc");
    bool found = false;
    for (size_t i = 0; i < entries.count && !found; i++) {
        char path[FILENAME_MAX];
        struct stat status;
        snprintf(path, sizeof path, "/proc/%s", entries.items[i]);
        found = stat(path, &status) == 0 && status.st_uid == id;
    }
    return found;
}

struct sandbox_user sandbox_user_claim(void)
{
    for (uid_t id = FIRST_ID; id <= LAST_ID; id++) {
        const int claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
        struct sockaddr_un address = {.sun_family = AF_UNIX};
        snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "labkit-user-%u", id);
        if (claim < 0)
            err(2, "cannot make a socket");
        if (bind(claim, (struct sockaddr *)&address, sizeof address) == 0 && !getpwuid(id) &&
            !has_processes(id))
            return (struct sandbox_user){id, claim, time(NULL)};
        close(claim);
    }
    errx(2, "every user id from %d to %d is in use; try a smaller -j", FIRST_ID, LAST_ID);
}

bool sandbox_user_become(uid_t id, gid_t group)
{
    return setgroups(0, NULL) == 0 && setgid(group) == 0 && setuid(id) == 0 &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

static bool succeeds(pid_t child)
{
    int status = 1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

struct names sandbox_user_leftovers(struct sandbox_user user)
{
    static const char *const folders[] = {"/tmp", "/var/tmp", "/dev/shm", "/run/lock"};
    struct names leftovers = {0};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        DIR *folder = opendir(folders[i]);
        for (const struct dirent *entry; folder && (entry = readdir(folder));) {
            struct stat status;
            if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                status.st_uid == user.id && status.st_ctime >= user.since)
                names_add(&leftovers, "%s/%s", folders[i], entry->d_name);
        }
        if (folder)
            closedir(folder);
    }
    return leftovers;
}

/* The id had no process when it was claimed, so all that this reaches came from the hand-in. */
static _Noreturn void clear_up_as(struct sandbox_user user)
{
    if (chdir("/") != 0 || !sandbox_user_become(user.id, user.id))
        _exit(1);
    kill(-1, SIGKILL);
    const struct names leftovers = sandbox_user_leftovers(user);
    for (size_t i = 0; i < leftovers.count; i++)
        files_remove(leftovers.items[i]);
    _exit(0);
}

void sandbox_user_release(struct sandbox_user user)
{
    const pid_t child = fork();
    if (child == 0)
        clear_up_as(user);
    succeeds(child);
    close(user.claim);
}

bool sandbox_user_can_reach(uid_t id, const char *path)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(!sandbox_user_become(id, id) ||
              access(path, files_is_folder(path) ? X_OK : R_OK) != 0);
    return succeeds(child);
}
