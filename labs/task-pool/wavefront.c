/* Task 2: a table as a graph of tiles. wavefront.h says what each function must do. */
#include "wavefront.h"

struct tile wavefront_tile(struct tiling tiling, int task)
{
    /* TODO(task 2): find the tile's first cell, and cut it short at the edges of the table. */
    (void)tiling;
    (void)task;
    return (struct tile){0, 0, 0, 0};
}

struct graph *wavefront_graph(struct tiling tiling)
{
    /* TODO(task 2): create the graph, set each cost, and add the edges. See graph.h. */
    (void)tiling;
    return NULL;
}
