/* What the threads of some processes are doing, as /proc shows it. */
#ifndef LABKIT_CENSUS_H
#define LABKIT_CENSUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct census_thread {
    pid_t process;
    pid_t id;
};

/* Starts as {0}. */
struct census {
    struct census_thread *threads;
    size_t count;
    size_t running;       /* Threads that are on a core, or waiting for one or for a disk. */
    size_t blocked;       /* Threads that only another thread or process can wake. */
    uint64_t fingerprint; /* Changes whenever any of the threads has run. */
    bool waits_hidden;    /* The kernel would not say what some sleeping thread waits for. */
    double cpu_seconds;
    uint64_t resident_bytes;
};

/* Counts the threads of one process, but for the caller. */
void census_add_process(struct census *census, pid_t process);

/* Counts every process below ancestor. */
void census_add_descendants(struct census *census, pid_t ancestor);

/* Whether every thread was blocked at both times and did not run in between. One census alone
 * proves nothing, since a thread may wake another while they are being counted. */
bool census_at_rest(const struct census *earlier, const struct census *later);

void census_free(struct census *census);

/* 0 if the process has no parent that can be seen. */
pid_t census_parent(pid_t process);

/* Kills and reaps every process below the caller, which must be a subreaper to keep its orphans. */
void census_kill_descendants(void);

#endif
