/* How much parallelism a task graph holds. */
#ifndef MEASURE_H
#define MEASURE_H

#include "graph.h"

/* All three are 0 for a graph without tasks. */
struct measures {
    long work;          /* The sum of all costs. */
    long critical_path; /* The largest sum of costs along a path. One task alone is a path. */
    double concurrency; /* work / critical_path */
};

/* The tests count the basic blocks (straight runs of code) that you execute. A simple loop has two
 * per iteration. */
enum {
    MEASURE_MOST_BLOCKS = 100,
    MEASURE_LONGEST_PATH = 10000
};

/* Fills *measures and returns true, or returns false if there is no memory. It leaves the graph as
 * it was, and frees what it allocates. It takes linear time: on a graph of 20 tasks or more, at
 * most MEASURE_MOST_BLOCKS for each task and each edge.
 *
 * The graph may be of any size, but its work fits a long, and no path has over MEASURE_LONGEST_PATH
 * tasks. So a recursion along a path fits the stack. */
bool graph_measure(const struct graph *graph, struct measures *measures);

#endif
