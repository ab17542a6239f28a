/* The pieces of memory that a kernel may use: allocations, and variables in CUDA's spaces. */
#ifndef LABKIT_CUDA_REGIONS_H
#define LABKIT_CUDA_REGIONS_H

#include "gpu.h"
#include "lib/text.h"

struct region {
    uintptr_t start;
    size_t bytes;
    size_t margin; /* On each side. A stray access there is taken to mean this region. */
    enum labkit_space space;
    const char *name;    /* NULL for an allocation that no test has named. */
    code_t allocated_at; /* 0 for a variable. */
    code_t freed_at;

    unsigned char *written; /* For each byte, whether anything has set it. */
    struct cell *cells;     /* races.c keeps these, one for each 1 << grain bytes. */
    unsigned grain;
    uint32_t used_in_launch; /* For shared memory: the first_serial of its last launch. */
    bool exported;           /* For a variable: whether the host has been given its address. */
    struct trace *traces;    /* hazards.c keeps these. */

    /* Outside shared memory: the last launch that read it and that wrote it. */
    uint32_t read_in_launch;
    uint32_t written_in_launch;
};

static inline bool region_holds(const struct region *region, uintptr_t address, size_t size)
{
    return address - region->start < region->bytes &&
           size <= region->bytes - (address - region->start) && !region->freed_at;
}

/* The region that holds the address, or has it in a margin. NULL if there is none. */
struct region *regions_find(uintptr_t address);

struct region *regions_add_variable(enum labkit_space space, uintptr_t start, size_t bytes,
                                    size_t margin, const char *name);
struct region *regions_allocate(enum labkit_space space, size_t bytes, code_t code);
void regions_free(struct region *region, code_t code);

/* In order of address. NULL after the last. */
struct region *regions_at(size_t index);

/* The bytes that allocations hold now, and the most that they may. */
size_t regions_bytes_allocated(void);
#define MAX_BYTES_ALLOCATED ((size_t)1 << 30)

/* The most that the device has held at once, since the count was last forgotten. */
size_t regions_most_on_device(void);
void regions_forget_most(void);

/* Zeroed memory that costs nothing until it is used. */
void *regions_map(size_t bytes);

/* Adds "tile" or "the memory from file.cu:12". */
void region_add_name(struct text *text, const struct region *region);

#endif
