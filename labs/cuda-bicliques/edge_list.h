/* Makes graphs on the host, for the tests and the benchmark. You need not read it. */
#ifndef EDGE_LIST_H
#define EDGE_LIST_H

#include "graph.h"

#include <algorithm>
#include <numeric>
#include <stdint.h>
#include <vector>

enum {
    LEFT,
    RIGHT
};

struct edge_list {
    int counts[2];            /* Of vertices, on each side. */
    std::vector<int> ends[2]; /* Edge i joins ends[LEFT][i] to ends[RIGHT][i]. It may repeat. */

    void add(int left, int right)
    {
        ends[LEFT].push_back(left);
        ends[RIGHT].push_back(right);
    }
};

/* Each end of an edge is count * u^power, rounded down, for a uniform u below 1. So a high power
 * makes hubs of the low numbers. The arithmetic is in 32-bit fractions, the same on any machine. */
static inline struct edge_list skewed_edges(int left, int right, int draws, int power,
                                            uint64_t seed)
{
    struct edge_list list = {{left, right}, {}};
    for (int end = 0; end < 2 * draws; end++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        uint64_t fraction = (uint64_t)1 << 32;
        for (int factor = 0; factor < power; factor++)
            fraction = fraction * (seed >> 32) >> 32;
        list.ends[end % 2].push_back((int)(fraction * list.counts[end % 2] >> 32));
    }
    return list;
}

/* Owns the arrays of a struct graph. */
struct host_graph {
    std::vector<int> starts[2];
    std::vector<int> neighbours[2];

    explicit host_graph(const struct edge_list &list)
    {
        for (const int side : {LEFT, RIGHT}) {
            const std::vector<int> &owners = list.ends[side];
            std::vector<int> places(list.counts[side] + 1, 0);
            for (const int owner : owners)
                places[owner]++;
            std::partial_sum(places.begin(), places.end(), places.begin());
            std::vector<int> grouped(owners.size());
            for (size_t i = 0; i < owners.size(); i++)
                grouped[--places[owners[i]]] = list.ends[1 - side][i];

            starts[side].push_back(0);
            for (int vertex = 0; vertex < list.counts[side]; vertex++) {
                const auto first = grouped.begin() + places[vertex];
                const auto end = grouped.begin() + places[vertex + 1];
                std::sort(first, end);
                neighbours[side].insert(neighbours[side].end(), first, std::unique(first, end));
                starts[side].push_back((int)neighbours[side].size());
            }
        }
    }

    int degree(int side, int vertex) const
    {
        return starts[side][vertex + 1] - starts[side][vertex];
    }

    /* place(array) returns where the result should find that array. */
    template <class Place> struct graph view(Place place) const
    {
        struct side sides[2];
        for (const int side : {LEFT, RIGHT}) {
            sides[side] = {(int)starts[side].size() - 1, 0, place(starts[side]),
                           place(neighbours[side])};
            for (int vertex = 0; vertex < sides[side].count; vertex++)
                sides[side].max_degree = std::max(sides[side].max_degree, degree(side, vertex));
        }
        return {sides[LEFT], sides[RIGHT], (int)neighbours[LEFT].size()};
    }

    struct graph view() const
    {
        return view([](const std::vector<int> &array) { return array.data(); });
    }
};

/* Numbers each side in order of rising degree. Ties keep their order. */
static inline struct edge_list by_rising_degree(struct edge_list list)
{
    const struct host_graph graph(list);
    for (const int side : {LEFT, RIGHT}) {
        std::vector<uint64_t> keys;
        for (int vertex = 0; vertex < list.counts[side]; vertex++)
            keys.push_back((uint64_t)graph.degree(side, vertex) << 32 | vertex);
        std::sort(keys.begin(), keys.end());
        std::vector<int> numbers(keys.size());
        for (size_t i = 0; i < keys.size(); i++)
            numbers[(uint32_t)keys[i]] = (int)i;
        for (int &end : list.ends[side])
            end = numbers[end];
    }
    return list;
}

#endif
