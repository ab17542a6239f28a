/* Who writes each cache line, and how often. */
#ifndef LABKIT_LINES_H
#define LABKIT_LINES_H

#include "checkers/threads/model/model.h"

enum {
    LINE_BYTES = 64
};

/* One thread's writes to one line, in one phase. */
struct writer {
    struct writer *next; /* By thread. */
    uint32_t thread;
    long writes;
    uint64_t bytes;   /* One bit for each. */
    struct site site; /* That of most of its writes, if one has over half. */
    long votes;
};

struct contention {
    long writes;
    long lines;
    long pages_written;
    long worst_writes;
    uintptr_t worst_address;
    const struct writer *worst_writers;
};

void lines_begin(void);
void lines_write(uintptr_t address, size_t size, struct site site);
struct contention lines_end(void);

#endif
