/* Task 1. The index maps of the three patterns. */
#include "maps.h"

int map_owner(struct distribution line, int64_t global)
{
    /* TODO(task 1): switch on line.pattern. Do BLOCK in all four functions first. */
    (void)line, (void)global;
    return -1;
}

int64_t map_local(struct distribution line, int64_t global)
{
    /* TODO(task 1): how many of its owner's elements come before this one? */
    (void)line, (void)global;
    return -1;
}

int64_t map_global(struct distribution line, int rank, int64_t local)
{
    /* TODO(task 1): undo map_owner and map_local. */
    (void)line, (void)rank, (void)local;
    return -1;
}

int64_t map_count(struct distribution line, int rank)
{
    /* TODO(task 1): watch for the short block, and the ranks that get nothing. */
    (void)line, (void)rank;
    return -1;
}
