/* A bipartite graph, and what a search of it finds. The host and the device both use these. */
#ifndef GRAPH_H
#define GRAPH_H

#include <stddef.h>

static const int MAX_VERTICES = 1 << 20; /* On each side. */
static const int MAX_EDGES = 1 << 24;

/* Vertices of one side, in rising order and without repeats. It may be empty. */
struct set {
    const int *members;
    int size;
};

/* A side's vertices are numbered from 0. Their neighbours are in CSR form. */
struct side {
    int count;
    int max_degree;    /* The most neighbours that any of them has. */
    const int *starts; /* It has count + 1 elements. */
    const int *neighbours;
};

/* A side may have no vertices, and a vertex may have no neighbours. */
struct graph {
    struct side left;
    struct side right;
    int edges;
};

static inline __host__ __device__ struct set neighbours_of(struct side side, int vertex)
{
    const int start = side.starts[vertex];
    return {side.neighbours + start, side.starts[vertex + 1] - start};
}

/* A binary search, by one thread. */
static inline __host__ __device__ bool set_has(struct set set, int vertex)
{
    int low = 0;
    for (int high = set.size; low < high;) {
        const int middle = (low + high) / 2;
        const int member = set.members[middle];
        if (member == vertex)
            return true;
        if (member < vertex)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

struct tally {
    unsigned long long count;    /* Of maximal bicliques. */
    unsigned long long checksum; /* The sum of their fingerprints. It may wrap around. */
    unsigned long long nodes;    /* Children tried, roots included. */
};

/* The left vertices of a maximal biclique determine it. Its fingerprint is scramble(s), where s is
 * the sum of scramble(vertex) over them. s is an unsigned, so it wraps around too. */
static inline __host__ __device__ unsigned scramble(unsigned value)
{
    value = (value + 1) * 0x9e3779b1U;
    value = (value ^ value >> 15) * 0x85ebca6bU;
    return value ^ value >> 13;
}

#endif
