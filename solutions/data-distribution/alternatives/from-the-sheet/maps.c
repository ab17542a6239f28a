/* Index maps: every pattern is block-cyclic with some width. */
#include "maps.h"

static int64_t width(struct distribution line)
{
    if (line.pattern == BLOCK)
        return line.n == 0 ? 1 : (line.n + line.p - 1) / line.p;
    return line.pattern == CYCLIC ? 1 : line.b;
}

int map_owner(struct distribution line, int64_t global)
{
    return (int)(global / width(line) % line.p);
}

int64_t map_local(struct distribution line, int64_t global)
{
    int64_t w = width(line);
    return global / w / line.p * w + global % w;
}

int64_t map_global(struct distribution line, int rank, int64_t local)
{
    int64_t w = width(line);
    return (local / w * line.p + rank) * w + local % w;
}

int64_t map_count(struct distribution line, int rank)
{
    int64_t w = width(line);
    int64_t round = w * line.p;
    int64_t extra = line.n % round - rank * w;
    if (extra < 0)
        extra = 0;
    if (extra > w)
        extra = w;
    return line.n / round * w + extra;
}
