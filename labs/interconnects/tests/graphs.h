/* Small networks, built link by link as network.h describes them. */
#ifndef GRAPHS_H
#define GRAPHS_H

#include "neighbours.h"
#include "words.h"

enum {
    MAX_GRAPH_NODES = 1024,
    MAX_SEARCHED = 200
};

struct list {
    int count;
    int nodes[MOST_NEIGHBOURS];
};

struct graph {
    struct network network;
    int nodes;
    struct list lists[MAX_GRAPH_NODES];
};

static inline void add_link(struct graph *graph, int a, int b)
{
    struct list *of_a = &graph->lists[a], *of_b = &graph->lists[b];
    if (a == b || holds(of_a->nodes, of_a->count, b))
        return;
    of_a->nodes[of_a->count++] = b;
    of_b->nodes[of_b->count++] = a;
}

static inline void add_line(struct graph *graph, int first, int stride, bool is_ring)
{
    const int last = first + (graph->network.size - 1) * stride;
    for (int node = first; node < last; node += stride)
        add_link(graph, node, node + stride);
    if (is_ring)
        add_link(graph, first, last);
}

/* Each dimension doubles the cube so far, and links each corner to its copy. */
static inline void add_cube(struct graph *graph, int corner_nodes)
{
    const int size = graph->network.size;
    for (int dimension = 0, half = 1; dimension < size; dimension++, half *= 2)
        for (int corner = 0; corner < 1 << size; corner++) {
            const int node = corner * corner_nodes + dimension % corner_nodes;
            if (corner % (2 * half) < half)
                add_link(graph, node, node + half * corner_nodes);
        }
}

/* The next call replaces the graph. */
static inline const struct graph *build_graph(struct network network)
{
    static struct graph graph;
    graph.network = network;
    graph.nodes = node_count(network);
    assert(graph.nodes <= MAX_GRAPH_NODES);
    memset(graph.lists, 0, (size_t)graph.nodes * sizeof *graph.lists);

    const enum topology topology = network.topology;
    const bool has_rings = topology != LINE && topology != MESH;
    if (topology != TREE && topology != HYPERCUBE)
        for (int first = 0; first < graph.nodes; first += network.size)
            add_line(&graph, first, 1, has_rings);
    if (topology == MESH || topology == TORUS)
        for (int first = 0; first < network.size; first++)
            add_line(&graph, first, network.size, has_rings);
    if (topology == HYPERCUBE || topology == CCC)
        add_cube(&graph, topology == CCC ? network.size : 1);
    for (int parent = 0, child = 1; topology == TREE && child < graph.nodes; parent++) {
        add_link(&graph, parent, child++);
        add_link(&graph, parent, child++);
    }
    return &graph;
}

static inline int least_size(enum topology topology)
{
    return topology == HYPERCUBE || topology == CCC ? 1 : 2;
}

/* Steps through the sizes of a topology that have at most most_nodes nodes. Start at size 0. */
static inline bool next_size(struct network *network, int most_nodes)
{
    network->size = network->size ? network->size + 1 : least_size(network->topology);
    return node_count(*network) <= most_nodes;
}

#endif
