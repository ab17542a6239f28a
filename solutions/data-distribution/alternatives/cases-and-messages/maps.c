/* The index maps, with a formula for each pattern. */
#include "maps.h"

static int64_t share(struct distribution line)
{
    return line.n / line.p + (line.n % line.p != 0);
}

static int64_t smaller(int64_t one, int64_t other)
{
    return one < other ? one : other;
}

int map_owner(struct distribution line, int64_t global)
{
    switch (line.pattern) {
    case BLOCK:
        return (int)(global / share(line));
    case CYCLIC:
        return (int)(global % line.p);
    default:
        return (int)(global % (line.b * line.p) / line.b);
    }
}

int64_t map_local(struct distribution line, int64_t global)
{
    switch (line.pattern) {
    case BLOCK:
        return global % share(line);
    case CYCLIC:
        return global / line.p;
    default:
        return global / (line.b * line.p) * line.b + global % line.b;
    }
}

int64_t map_global(struct distribution line, int rank, int64_t local)
{
    switch (line.pattern) {
    case BLOCK:
        return rank * share(line) + local;
    case CYCLIC:
        return local * line.p + rank;
    default:
        return local + (local / line.b * (line.p - 1) + rank) * line.b;
    }
}

int64_t map_count(struct distribution line, int rank)
{
    if (line.pattern == BLOCK)
        return smaller((rank + 1) * share(line), line.n) - smaller(rank * share(line), line.n);
    if (line.pattern == CYCLIC)
        return line.n / line.p + (rank < line.n % line.p);
    const int64_t full_blocks = line.n / line.b;
    const int64_t own_blocks = full_blocks / line.p + (rank < full_blocks % line.p);
    return own_blocks * line.b + (rank == full_blocks % line.p ? line.n % line.b : 0);
}
