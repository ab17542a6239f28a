/* A table in which each cell needs the cells above it, to its left, and above and to its left; cut
 * into square tiles, each of which is a task. */
#ifndef WAVEFRONT_H
#define WAVEFRONT_H

#include "graph.h"

/* Each is from 1 to 1,000,000, and the number of tiles fits an int. */
struct tiling {
    int rows; /* Of cells, in the whole table. */
    int columns;
    int side; /* Of a tile. Tiles at the bottom and right edges are cut short to fit the table. */
};

struct tile {
    int top; /* The row and column of its first cell, from 0. */
    int left;
    int height;
    int width;
};

/* The cells of a task. Tiles are numbered from 0 in reading order: along the top, then along the
 * next band (row of tiles). None is empty. */
struct tile wavefront_tile(struct tiling tiling, int task);

/* A new graph with a task for each tile, or NULL if there is no memory. A task's cost is its number
 * of cells, and it has at most three successors. A path of edges leads from one tile to another
 * exactly when the second needs a cell of the first, directly or through other cells. */
struct graph *wavefront_graph(struct tiling tiling);

#endif
