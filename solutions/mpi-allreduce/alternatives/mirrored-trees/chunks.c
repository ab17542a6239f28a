/* Cuts a vector into chunks of nearly equal length, the longer ones first. */
#include "chunks.h"

int chunk_start(int n, int chunks, int index)
{
    int extra = n % chunks;
    return index * (n / chunks) + (index < extra ? index : extra);
}
