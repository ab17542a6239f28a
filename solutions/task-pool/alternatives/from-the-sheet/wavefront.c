/* Task 2: a table as a graph of tiles. wavefront.h says what each function must do. */
#include "wavefront.h"

static int tiles_in(int cells, int side)
{
    return (cells + side - 1) / side;
}

static int smaller(int one, int other)
{
    return one < other ? one : other;
}

struct tile wavefront_tile(struct tiling tiling, int task)
{
    int across = tiles_in(tiling.columns, tiling.side);
    int top = task / across * tiling.side;
    int left = task % across * tiling.side;
    return (struct tile){top, left, smaller(tiling.side, tiling.rows - top),
                         smaller(tiling.side, tiling.columns - left)};
}

struct graph *wavefront_graph(struct tiling tiling)
{
    int across = tiles_in(tiling.columns, tiling.side);
    struct graph *graph = graph_create(across * tiles_in(tiling.rows, tiling.side));
    if (!graph)
        return NULL;
    for (int task = 0; task < graph->count; task++) {
        struct tile tile = wavefront_tile(tiling, task);
        graph->tasks[task].cost = (long)tile.height * tile.width;
        if ((tile.left > 0 && !graph_add_edge(graph, task - 1, task)) ||
            (tile.top > 0 && !graph_add_edge(graph, task - across, task))) {
            graph_destroy(graph);
            return NULL;
        }
    }
    return graph;
}
