/* What each instruction costs in the memory system of an NVIDIA GPU, for each place in the code. */
#ifndef LABKIT_CUDA_COUNTS_H
#define LABKIT_CUDA_COUNTS_H

#include "checkers/cuda/kernels.h"
#include "checkers/cuda/state/gpu.h"

enum {
    SECTOR_BYTES = 32,
    BANKS = 32,
    BANK_BYTES = 4,
    MAX_ACCESS_BYTES = 16
};

/* Each active lane asks for `size` bytes, at an address that is a multiple of that. */
struct request {
    uint32_t active;
    size_t size;
    uintptr_t addresses[WARP_SIZE];
};

/* Stores the different values of address / unit, in rising order, and returns how many. */
size_t request_units(const struct request *request, uint32_t lanes, size_t unit, uintptr_t *units);

/* Shared memory serves the lanes of a wide request in groups of this many. */
unsigned request_group(const struct request *request);

/* The turns that shared memory takes to serve these lanes of one group. */
unsigned request_turns(const struct request *request, uint32_t lanes);

static inline uint32_t lanes_from(unsigned first, unsigned count)
{
    return (uint32_t)((((uint64_t)1 << count) - 1) << first);
}

/* One event of the active lanes of a warp. */
struct instruction {
    union key key;
    unsigned warp;
    uint32_t active;
    uintptr_t addresses[WARP_SIZE]; /* An idle lane has the first active one's. */
};

/* What a request adds to the counts. */
struct request_cost {
    int units; /* Sectors, or turns of shared memory. */
    int waste; /* Bytes, or bank conflicts. */
};

/* The requests of one site mostly differ only in where they start. The cost of such a pattern
 * depends on that address only modulo the size of a sector. */
struct pattern {
    uint64_t key;
    uint32_t active;
    uint32_t known; /* A bit for each of the costs. */
    uintptr_t offsets[WARP_SIZE];
    struct request_cost costs[SECTOR_BYTES];
};

/* For the run's picture: a site's request with the most sectors or turns in this launch. Of equal
 * ones it has the most lanes, and the earliest block. An atomic's units are the lanes that repeat
 * another's address. */
struct costliest_request {
    struct request request; /* No lane is active if there has been none. */
    struct request_cost cost;
    enum event_kind kind;
    unsigned warp;
    uint64_t block;
};

/* What the picture already has of a site. */
struct shown_costs {
    uint64_t costs; /* A bit for each number of units. */
    int lanes;
};

struct counted_site {
    code_t code;
    const char *kernel;
    code_t kernel_code;
    struct kernel_counts counts;
    struct kernel_counts saved;
    bool is_scaled;

    /* The first of its costliest instructions, in the order of the blocks' numbers. */
    long worst_cost;
    uint32_t worst_if_early; /* The serial of its block, if that ran ahead of its turn; or 0. */
    struct request worst;
    char worst_warp[sizeof "warp 31 of block (2147483647, 65535, 65535)"];
    struct pattern pattern;
    struct counted_site *next; /* In its bucket. */

    struct costliest_request costliest;
    struct shown_costs shown;
};

/* In the order in which they first ran. */
extern struct counted_site **counted_sites;
extern size_t counted_site_count;

void counts_step(const struct instruction *instruction, bool splits);
void counts_request(const struct instruction *instruction);
void counts_end_block(void);
void counts_end_launch(void);

/* For a launch that may have to start again. */
void counts_save(void);
void counts_restore(void);

/* Multiplies what has been counted since counts_save. */
void counts_scale(double factor);

/* Adds what a child process has counted at a site since counts_save, in later blocks. */
void counts_merge(const struct counted_site *other);

void counts_add(struct kernel_counts *sum, const struct kernel_counts *more);

/* Once a CSV file is open, the second writes the row for a launch that has just ended. */
void counts_open_csv(const char *path);
void counts_write_csv_row(void);

/* For a lane that is about to stop, whose frames lie from start up to end. */
void counts_note_stack(uintptr_t start, uintptr_t end);

#endif
