/* What Linux says about processes, descriptors and mappings. None of it depends on a clock. */
#ifndef KERNEL_H
#define KERNEL_H

#include "check.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* New descriptors take the lowest free number, so no answer comes near this. */
enum {
    DESCRIPTORS_SEARCHED = 256
};

/* Zeroed memory that children forked later will share. */
static inline void *map_shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(memory != MAP_FAILED, "the test could not map memory: %s", strerror(errno));
    return memory;
}

/* Whether a thread is asleep or has ended. One that only waits for a core is neither. */
static inline bool is_still(pid_t process, pid_t thread)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/%d/task/%d/stat", process, thread);
    FILE *file = fopen(text, "r");
    if (!file)
        return true;
    const char *name_end = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    return !name_end || strchr("SZX", name_end[2]);
}

/* Pauses between two looks at some state, by a call that spy.h does not watch. No verdict depends
 * on how long. */
static inline void give_way(int looks)
{
    const struct timespec pause = {.tv_nsec = 100000L << (looks < 8 ? looks : 8)};
    clock_nanosleep(CLOCK_MONOTONIC, 0, &pause, NULL);
}

static inline int count_descriptors(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS_SEARCHED; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

/* Whether this process has a descriptor that writes to the pipe that read_end reads. */
static inline bool holds_write_end(int read_end)
{
    struct stat wanted;
    if (fstat(read_end, &wanted) != 0 || !S_ISFIFO(wanted.st_mode))
        return false;
    for (int descriptor = 0; descriptor < DESCRIPTORS_SEARCHED; descriptor++) {
        struct stat found;
        if (descriptor != read_end && fstat(descriptor, &found) == 0 &&
            found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino &&
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY)
            return true;
    }
    return false;
}

/* How many MAP_SHARED mappings hold address or, given NULL, how many there are. */
static inline int count_shared_mappings(const void *address)
{
    FILE *file = fopen("/proc/self/maps", "r");
    CHECK(file, "the test could not open /proc/self/maps: %s", strerror(errno));
    int count = 0;
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        /* A line starts like this: 7f2c1000-7f2c2000 rw-s */
        char *rest;
        const uintptr_t first = strtoumax(line, &rest, 16);
        const uintptr_t end = strtoumax(rest + 1, &rest, 16);
        const bool holds = first <= (uintptr_t)address && (uintptr_t)address < end;
        count += rest[4] == 's' && (holds || !address);
    }
    free(line);
    fclose(file);
    return count;
}

#endif
