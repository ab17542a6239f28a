/* Four numbers by which to compare networks. */
#ifndef METRICS_H
#define METRICS_H

#include "network.h"

struct metrics {
    int degree;       /* The most links at any one node. */
    int diameter;     /* The most links on a shortest path between two nodes. */
    int bisection;    /* The fewest links between two halves, whose sizes differ by at most 1. */
    int connectivity; /* The fewest links whose loss leaves some node cut off from another. */
};

/* Exact for every size that network.h allows. Most are far too large to search. */
struct metrics network_metrics(struct network network);

#endif
