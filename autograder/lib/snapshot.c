/* What the threads of some processes are doing, as /proc shows it. A thread may end at any moment,
 * so a file that cannot be read is no error. */
#include "snapshot.h"

#include "generator.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Positions in /proc/PID/stat, counted from 1 as in proc(5). */
enum {
    STAT_PARENT = 4,
    STAT_FIRST_TIME = 14,
    STAT_LAST_TIME = 17,
    STAT_PAGES = 24
};

struct id_list {
    pid_t *ids;
    size_t count;
};

static void add_id(struct id_list *list, pid_t id)
{
    list->ids = resize_array(list->ids, list->count + 1, sizeof *list->ids);
    list->ids[list->count++] = id;
}

static struct id_list numbered_entries(const char *path)
{
    struct id_list list = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return list;
    long id;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (text_to_number(entry->d_name, 1, INT32_MAX, &id))
            add_id(&list, (pid_t)id);
    closedir(folder);
    return list;
}

static struct id_list threads_of(pid_t process)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    return numbered_entries(path);
}

/* The contents of a thread's file, or of the process's if thread is 0. The caller frees them. */
static char *read_entry(pid_t process, pid_t thread, const char *name)
{
    char path[96];
    if (thread == 0)
        snprintf(path, sizeof path, "/proc/%d/%s", process, name);
    else
        snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, thread, name);
    struct text contents = {0};
    text_add_file(&contents, path);
    return text_release(&contents);
}

static const char *stat_field(const char *stat, int position)
{
    /* The second field is the program's name, which may hold spaces and brackets. */
    const char *space = strrchr(stat, ')');
    for (int field = 2; space && field < position; field++)
        space = strchr(space + 1, ' ');
    return space ? space + 1 : "";
}

static uint64_t stat_number(const char *stat, int position)
{
    return strtoull(stat_field(stat, position), NULL, 10);
}

/* Whether a sleeping thread is in a call that has no timeout. Where the kernel will not say, it is
 * taken to have one. */
static bool waits_without_limit(struct snapshot *snapshot, pid_t process, pid_t thread)
{
    char *call = read_entry(process, thread, "syscall");
    char *rest;
    const long number = strtol(call, &rest, 10);
    const bool known = rest != call;
    snapshot->waits_hidden |= *call == '\0';
    unsigned long long fourth_argument = 0;
    for (int argument = 1; argument <= 4; argument++)
        fourth_argument = strtoull(rest, &rest, 16);
    free(call);
    return known && ((number == SYS_futex && fourth_argument == 0) || number == SYS_wait4 ||
                     number == SYS_waitid || number == SYS_read);
}

static void add_thread(struct snapshot *snapshot, pid_t process, pid_t thread)
{
    char *status = read_entry(process, thread, "status");
    const char *state_line = strstr(status, "\nState:\t");
    const int state = state_line ? state_line[strlen("\nState:\t")] : 'X';
    if (state != 'Z' && state != 'X') {
        snapshot->threads =
            resize_array(snapshot->threads, snapshot->count + 1, sizeof *snapshot->threads);
        snapshot->threads[snapshot->count++] = (struct snapshot_thread){process, thread};
        snapshot->running += state == 'R' || state == 'D';
        snapshot->blocked += state == 'S' && waits_without_limit(snapshot, process, thread);
    }
    uint64_t mark = (uint64_t)thread;
    for (const char *at = status; (at = strstr(at, "ctxt_switches:")); at++)
        mark = generator_mix(mark) + strtoull(at + strlen("ctxt_switches:"), NULL, 10);
    snapshot->fingerprint += generator_mix(mark);
    free(status);
}

void snapshot_add_process(struct snapshot *snapshot, pid_t process)
{
    char *stat = read_entry(process, 0, "stat");
    for (int field = STAT_FIRST_TIME; field <= STAT_LAST_TIME; field++)
        snapshot->cpu_seconds += (double)stat_number(stat, field) / (double)sysconf(_SC_CLK_TCK);
    snapshot->resident_bytes += stat_number(stat, STAT_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    free(stat);

    const pid_t caller = (pid_t)syscall(SYS_gettid);
    const struct id_list threads = threads_of(process);
    for (size_t i = 0; i < threads.count; i++)
        if (threads.ids[i] != caller)
            add_thread(snapshot, process, threads.ids[i]);
    free(threads.ids);
}

double snapshot_queued_seconds(const struct snapshot *snapshot)
{
    double seconds = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        char *times =
            read_entry(snapshot->threads[i].process, snapshot->threads[i].id, "schedstat");
        seconds += strtod(times + strcspn(times, " "), NULL) / 1e9;
        free(times);
    }
    return seconds;
}

static void add_listed_children(struct id_list *children, pid_t parent)
{
    const struct id_list threads = threads_of(parent);
    for (size_t i = 0; i < threads.count; i++) {
        char *list = read_entry(parent, threads.ids[i], "children");
        char *rest = list;
        for (long child; (child = strtol(rest, &rest, 10)) > 0;)
            add_id(children, (pid_t)child);
        free(list);
    }
    free(threads.ids);
}

pid_t snapshot_parent(pid_t process)
{
    char *stat = read_entry(process, 0, "stat");
    const pid_t parent = (pid_t)stat_number(stat, STAT_PARENT);
    free(stat);
    return parent;
}

static void add_searched_children(struct id_list *children, pid_t parent)
{
    const struct id_list all = numbered_entries("/proc");
    for (size_t i = 0; i < all.count; i++)
        if (snapshot_parent(all.ids[i]) == parent)
            add_id(children, all.ids[i]);
    free(all.ids);
}

static struct id_list descendants_of(pid_t ancestor)
{
    /* Not every kernel lists a thread's children; searching is slow on a crowded machine. */
    void (*add_children)(struct id_list *, pid_t) = access("/proc/thread-self/children", R_OK) == 0
                                                        ? add_listed_children
                                                        : add_searched_children;
    struct id_list found = {0};
    add_children(&found, ancestor);
    for (size_t i = 0; i < found.count; i++)
        add_children(&found, found.ids[i]);
    return found;
}

void snapshot_add_descendants(struct snapshot *snapshot, pid_t ancestor)
{
    const struct id_list processes = descendants_of(ancestor);
    for (size_t i = 0; i < processes.count; i++)
        snapshot_add_process(snapshot, processes.ids[i]);
    free(processes.ids);
}

bool snapshot_at_rest(const struct snapshot *earlier, const struct snapshot *later)
{
    return earlier->blocked == earlier->count && later->blocked == later->count &&
           earlier->fingerprint == later->fingerprint;
}

void snapshot_free(struct snapshot *snapshot)
{
    free(snapshot->threads);
    *snapshot = (struct snapshot){0};
}

void snapshot_kill_descendants(void)
{
    for (;;) {
        pid_t reaped;
        while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
            continue;
        if (reaped < 0 && errno == ECHILD)
            return;
        const struct id_list processes = descendants_of(getpid());
        for (size_t i = 0; i < processes.count; i++)
            kill(processes.ids[i], SIGKILL);
        free(processes.ids);
        usleep(1000);
    }
}
