/* Task 2. Degree, diameter, bisection width and connectivity, in that order. */
#include "metrics.h"

static struct metrics of_line(int nodes)
{
    return (struct metrics){nodes == 2 ? 1 : 2, nodes - 1, 1, 1};
}

static struct metrics of_ring(int nodes)
{
    return nodes == 2 ? of_line(2) : (struct metrics){2, nodes / 2, 2, 2};
}

/* Every row and column is a copy of `row`. A straight cut halves each row. With an odd side it
 * must step sideways once, and so halves the middle column too. */
static struct metrics of_square(int side, struct metrics row)
{
    const int halved = side + side % 2;
    return (struct metrics){2 * row.degree, 2 * row.diameter, halved * row.bisection,
                            2 * row.connectivity};
}

/* One link at the root parts a subtree from the rest, which has just one node more. */
static struct metrics of_tree(int levels)
{
    return (struct metrics){levels == 2 ? 2 : 3, 2 * (levels - 1), 1, 1};
}

static struct metrics of_hypercube(int dimensions)
{
    return (struct metrics){dimensions, dimensions, 1 << (dimensions - 1), dimensions};
}

/* Below three dimensions the cycles have too few links to be cycles, and the whole is a ring. */
static struct metrics of_cycles(int dimensions)
{
    if (dimensions < 3)
        return of_ring(dimensions << dimensions);
    const int diameter = dimensions == 3 ? 6 : 2 * dimensions + dimensions / 2 - 2;
    return (struct metrics){3, diameter, 1 << (dimensions - 1), 3};
}

struct metrics network_metrics(struct network network)
{
    switch (network.topology) {
    case LINE:
        return of_line(network.size);
    case RING:
        return of_ring(network.size);
    case MESH:
        return of_square(network.size, of_line(network.size));
    case TORUS:
        return of_square(network.size, of_ring(network.size));
    case TREE:
        return of_tree(network.size);
    case HYPERCUBE:
        return of_hypercube(network.size);
    case CCC:
        return of_cycles(network.size);
    }
    return (struct metrics){0};
}
