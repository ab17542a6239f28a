/* Who did what in the fault that is about to be raised, for the run's picture. Where a detector
 * names nobody, the picture marks the lines that the message quotes. */
#ifndef LABKIT_CUDA_CULPRITS_H
#define LABKIT_CUDA_CULPRITS_H

#include "gpu.h"

enum {
    MAX_CULPRITS = 2
};

/* A thread, an operation, or with neither of those the host. */
struct culprit {
    char thread[64];
    uint32_t operation;
    char deed[64]; /* "writes tile[3]" */
    code_t code;
};

/* In a race, the earlier access comes first. */
extern struct culprit culprits[MAX_CULPRITS];
extern size_t culprit_count;

void culprits_add_thread(const char *thread, const char *deed, code_t code);
void culprits_add_operation(uint32_t operation, const char *deed, code_t code);

#endif
