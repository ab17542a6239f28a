/* The values that task 5 is judged by. They agree with the CUDA Toolkit's calculator. */
#ifndef BUDGETS_H
#define BUDGETS_H

#include "gpus.h"

#include <stddef.h>

/* The only blocks of whole warps that can fill an H100, with the most shared memory that one may
 * have and still fill each of GPUS. -1 means that none of that size does. */
static const struct budget {
    int threads;
    int shared_bytes[GPU_COUNT];
} BUDGETS[] = {
    {64, {4096, 4224, 3200, 6272}},      {128, {8192, 9472, 7424, 13568}},
    {256, {16384, 19968, 16000, 28160}}, {512, {32768, 40960, 33024, 57344}},
    {1024, {65536, 82944, -1, 115712}},
};

static inline int shared_budget(int gpu, long threads)
{
    for (size_t i = 0; i < sizeof BUDGETS / sizeof BUDGETS[0]; i++)
        if (BUDGETS[i].threads == threads)
            return BUDGETS[i].shared_bytes[gpu];
    return -1;
}

#endif
