/* Task 2. Degree, diameter, bisection width and connectivity, with the smallest sizes apart. */
#include "metrics.h"

struct metrics network_metrics(struct network network)
{
    const int k = network.size;
    if (node_count(network) == 2)
        return (struct metrics){1, 1, 1, 1};
    switch (network.topology) {
    case LINE:
        return (struct metrics){2, k - 1, 1, 1};
    case RING:
        return (struct metrics){2, k / 2, 2, 2};
    case MESH:
        return (struct metrics){k == 2 ? 2 : 4, 2 * (k - 1), k + k % 2, 2};
    case TORUS:
        if (k == 2)
            return (struct metrics){2, 2, 2, 2};
        return (struct metrics){4, 2 * (k / 2), 2 * (k + k % 2), 4};
    case TREE:
        return (struct metrics){k == 2 ? 2 : 3, 2 * (k - 1), 1, 1};
    case HYPERCUBE:
        return (struct metrics){k, k, 1 << (k - 1), k};
    case CCC:
        if (k == 2)
            return (struct metrics){2, 4, 2, 2};
        return (struct metrics){3, k == 3 ? 6 : 2 * k + k / 2 - 2, 1 << (k - 1), 3};
    }
    return (struct metrics){0, 0, 0, 0};
}
