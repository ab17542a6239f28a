/* What the threads of some processes are doing, as /proc shows it. */
#ifndef LABKIT_SNAPSHOT_H
#define LABKIT_SNAPSHOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct snapshot_thread {
    pid_t process;
    pid_t id;
};

/* Starts as {0}. */
struct snapshot {
    struct snapshot_thread *threads;
    size_t count;
    size_t running;       /* Threads that are on a core, or waiting for one or for a disk. */
    size_t blocked;       /* Threads that only another thread or process can wake. */
    uint64_t fingerprint; /* Changes whenever any of the threads has run. */
    bool waits_hidden;    /* The kernel would not say what some sleeping thread waits for. */
    double cpu_seconds;
    uint64_t resident_bytes;
};

/* Counts the threads of one process, but for the caller. */
void snapshot_add_process(struct snapshot *snapshot, pid_t process);

/* Counts every process below ancestor. */
void snapshot_add_descendants(struct snapshot *snapshot, pid_t ancestor);

/* How long those threads have waited for a core in all, or 0 if the kernel does not say. */
double snapshot_queued_seconds(const struct snapshot *snapshot);

/* Whether every thread was blocked at both times and did not run in between. One snapshot alone
 * proves nothing, since a thread may wake another while they are being counted. */
bool snapshot_at_rest(const struct snapshot *earlier, const struct snapshot *later);

void snapshot_free(struct snapshot *snapshot);

/* 0 if the process has no parent that can be seen. */
pid_t snapshot_parent(pid_t process);

/* Kills and reaps every process below the caller, which must be a subreaper to keep its orphans. */
void snapshot_kill_descendants(void);

#endif
