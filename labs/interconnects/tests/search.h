/* Searches of a network of up to MAX_SEARCHED nodes. */
#ifndef SEARCH_H
#define SEARCH_H

#include "graphs.h"

/* Each node's distance from one node, and its next step on a shortest path there. */
struct distances {
    int links[MAX_SEARCHED];
    int next[MAX_SEARCHED];
    int farthest;
};

static inline struct distances distances_to(const struct graph *graph, int to)
{
    struct distances distances = {0};
    poison(distances.links, MAX_SEARCHED);
    distances.links[to] = 0;
    int queue[MAX_SEARCHED] = {to};
    int queued = 1;
    for (int head = 0; head < queued; head++) {
        const int at = distances.farthest = queue[head];
        for (int i = 0; i < graph->lists[at].count; i++) {
            const int other = graph->lists[at].nodes[i];
            if (distances.links[other] != UNWRITTEN)
                continue;
            distances.links[other] = distances.links[at] + 1;
            distances.next[other] = at;
            queue[queued++] = other;
        }
    }
    return distances;
}

/* A division of the nodes into two sides, and how many links run between them. */
struct cut {
    int links;
    bool side[MAX_SEARCHED];
};

/* Tries both sides for `node` and for each later one, but drops a cut that cannot beat the best. */
static inline void extend_cut(const struct graph *graph, int node, int room[2], struct cut *cut,
                              struct cut *best)
{
    if (node == graph->nodes) {
        *best = *cut;
        return;
    }
    const struct list *list = &graph->lists[node];
    const int before = cut->links;
    for (int side = 0; side < 2; side++) {
        cut->side[node] = side;
        cut->links = before;
        for (int i = 0; i < list->count; i++)
            cut->links += list->nodes[i] < node && cut->side[list->nodes[i]] != side;
        if (room[side] == 0 || cut->links >= best->links)
            continue;
        room[side]--;
        extend_cut(graph, node + 1, room, cut, best);
        room[side]++;
    }
}

/* The cut with the fewest links, of all that leave at most `most` nodes on either side. */
static inline struct cut narrowest_cut(const struct graph *graph, int most)
{
    struct cut cut = {0};
    struct cut best = {.links = graph->nodes * MOST_NEIGHBOURS};
    extend_cut(graph, 1, (int[]){most - 1, most}, &cut, &best);
    return best;
}

#endif
