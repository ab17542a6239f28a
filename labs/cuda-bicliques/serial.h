/* The search as a recursion on the host. It is your model for task 2, and the tests' oracle. */
#ifndef SERIAL_H
#define SERIAL_H

#include "graph.h"

#include <vector>

struct serial_node {
    std::vector<int> left;
    std::vector<int> nearby; /* The right vertices that are joined to some of left, but not all. */
};

struct serial_search {
    struct graph graph;
    struct tally tally;
    long intersections;
};

/* How many of `left` are neighbours of a right vertex. */
static inline int serial_common(struct serial_search &search, const std::vector<int> &left,
                                int vertex)
{
    const struct set neighbours = neighbours_of(search.graph.right, vertex);
    int common = 0;
    for (const int member : left)
        common += set_has(neighbours, member);
    search.intersections++;
    return common;
}

/* Tries the child of `parent` that the right vertex `chosen` gives, and searches all below it. */
static inline void serial_try(struct serial_search &search, const struct serial_node &parent,
                              int chosen)
{
    search.tally.nodes++;
    struct serial_node child;
    for (const int member : parent.left)
        if (set_has(neighbours_of(search.graph.right, chosen), member))
            child.left.push_back(member);
    if (child.left.empty())
        return;

    for (const int vertex : parent.nearby) {
        const int common = serial_common(search, child.left, vertex);
        const bool covers = common == (int)child.left.size();
        if (covers && vertex < chosen)
            return; /* A witness: this biclique is found below that vertex. */
        if (common > 0 && !covers)
            child.nearby.push_back(vertex);
    }

    unsigned sum = 0;
    for (const int member : child.left)
        sum += scramble(member);
    search.tally.count++;
    search.tally.checksum += scramble(sum);

    for (const int vertex : child.nearby)
        if (vertex > chosen)
            serial_try(search, child, vertex);
}

/* The top of the tree is no biclique. It has every vertex of both sides, and the roots are its
 * children. The graph is in the host's memory. */
static inline struct serial_search serial_run(struct graph graph, int first_root, int end_root)
{
    struct serial_search search = {graph, {0, 0, 0}, 0};
    struct serial_node top;
    for (int vertex = 0; vertex < graph.left.count; vertex++)
        top.left.push_back(vertex);
    for (int vertex = 0; vertex < graph.right.count; vertex++)
        top.nearby.push_back(vertex);
    for (int root = first_root; root < end_root; root++)
        serial_try(search, top, root);
    return search;
}

#endif
