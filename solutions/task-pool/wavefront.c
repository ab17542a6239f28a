/* Task 2: a table as a graph of tiles. */
#include "wavefront.h"

static int tiles_along(int cells, int side)
{
    return (cells + side - 1) / side;
}

static int smaller(int one, int other)
{
    return one < other ? one : other;
}

struct tile wavefront_tile(struct tiling tiling, int task)
{
    const int across = tiles_along(tiling.columns, tiling.side);
    const int top = task / across * tiling.side;
    const int left = task % across * tiling.side;
    return (struct tile){top, left, smaller(tiling.side, tiling.rows - top),
                         smaller(tiling.side, tiling.columns - left)};
}

struct graph *wavefront_graph(struct tiling tiling)
{
    const int across = tiles_along(tiling.columns, tiling.side);
    struct graph *graph = graph_create(tiles_along(tiling.rows, tiling.side) * across);
    if (!graph)
        return NULL;

    for (int task = 0; task < graph->count; task++) {
        const struct tile tile = wavefront_tile(tiling, task);
        graph->tasks[task].cost = (long)tile.height * tile.width;

        /* The diagonal needs no edge: a path through either neighbour already orders it. */
        if ((tile.left > 0 && !graph_add_edge(graph, task - 1, task)) ||
            (tile.top > 0 && !graph_add_edge(graph, task - across, task))) {
            graph_destroy(graph);
            return NULL;
        }
    }
    return graph;
}
