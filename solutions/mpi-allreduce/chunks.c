/* Cuts a vector into chunks of nearly equal length. */
#include "chunks.h"

#include <stdint.h>

int chunk_start(int n, int chunks, int index)
{
    /* Dividing last spreads the remainder over the chunks. The product needs 64 bits. */
    return (int)((int64_t)n * index / chunks);
}
