/* The words that the checker's faults share. Each string is for a %s, as those of marks.h are. */
#ifndef LABKIT_CUDA_DESCRIBE_H
#define LABKIT_CUDA_DESCRIBE_H

#include "checkers/core/fault.h"
#include "gpu.h"

/* Raises a fault of one sentence, then the line. */
#define RAISE_AT(kind, code, ...)                                                                  \
    fault_raise(kind, "%s\n%s", phrase_format(__VA_ARGS__), mark_line(code))

/* "thread (3, 1) of block (0, 2)", for the block that is running or for another of this launch. */
const char *describe_thread(unsigned number);
const char *describe_thread_of(unsigned number, uint32_t block_serial);
const char *describe_block(uint32_t serial);

/* The thread that is running, or "the host". */
const char *describe_running(void);

/* "0-15, 31". */
const char *describe_lanes(uint32_t mask);

/* "name<<<(4, 4), (32, 8)>>>". */
const char *describe_launch(const struct labkit_launch *launch);

#endif
