/* Task 2, with an edge along the diagonal too. */
#include "wavefront.h"

struct tile wavefront_tile(struct tiling tiling, int task)
{
    const div_t place = div(task, (tiling.columns - 1) / tiling.side + 1);
    struct tile tile = {place.quot * tiling.side, place.rem * tiling.side, tiling.side,
                        tiling.side};
    if (tile.top + tile.height > tiling.rows)
        tile.height = tiling.rows % tiling.side;
    if (tile.left + tile.width > tiling.columns)
        tile.width = tiling.columns % tiling.side;
    return tile;
}

struct graph *wavefront_graph(struct tiling tiling)
{
    const int bands = (tiling.rows - 1) / tiling.side + 1;
    const int across = (tiling.columns - 1) / tiling.side + 1;
    struct graph *graph = graph_create(bands * across);
    for (int task = 0; graph && task < graph->count; task++) {
        const struct tile tile = wavefront_tile(tiling, task);
        graph->tasks[task].cost = (long)tile.width * tile.height;
        const bool below = task / across + 1 < bands;
        const bool right = task % across + 1 < across;
        if ((below && right && !graph_add_edge(graph, task, task + across + 1)) ||
            (below && !graph_add_edge(graph, task, task + across)) ||
            (right && !graph_add_edge(graph, task, task + 1))) {
            graph_destroy(graph);
            graph = NULL;
        }
    }
    return graph;
}
