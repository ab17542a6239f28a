/* The index maps of the three patterns. They differ only in the width of a block. A round is one
 * block for each rank. */
#include "maps.h"

static int64_t block_width(struct distribution line)
{
    if (line.pattern == CYCLIC)
        return 1;
    if (line.pattern == BLOCK_CYCLIC)
        return line.b;
    /* An empty array would have a width of 0, and we divide by it. */
    return line.n == 0 ? 1 : (line.n + line.p - 1) / line.p;
}

int map_owner(struct distribution line, int64_t global)
{
    const int64_t block = global / block_width(line);
    return (int)(block % line.p);
}

int64_t map_local(struct distribution line, int64_t global)
{
    /* The owner took one full block from each earlier round. */
    const int64_t width = block_width(line);
    const int64_t round = global / width / line.p;
    return round * width + global % width;
}

int64_t map_global(struct distribution line, int rank, int64_t local)
{
    const int64_t width = block_width(line);
    const int64_t block = local / width * line.p + rank;
    return block * width + local % width;
}

int64_t map_count(struct distribution line, int rank)
{
    const int64_t width = block_width(line);
    const int64_t full_rounds = line.n / (width * line.p);

    /* The last round may run out before this rank's block, within it, or after it. */
    int64_t extra = line.n % (width * line.p) - rank * width;
    if (extra < 0)
        extra = 0;
    if (extra > width)
        extra = width;
    return full_rounds * width + extra;
}
