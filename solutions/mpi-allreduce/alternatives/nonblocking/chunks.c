/* The longer chunks come first. */
#include "chunks.h"

int chunk_start(int n, int chunks, int index)
{
    const int longer = n % chunks;
    return index * (n / chunks) + (index < longer ? index : longer);
}
