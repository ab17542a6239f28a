/* Cuts a vector into chunks of nearly equal length. */
#include "chunks.h"

int chunk_start(int n, int chunks, int index)
{
    /* TODO(task 2): share out the remainder too. */
    (void)n, (void)chunks, (void)index;
    return 0;
}
