/* Launches your kernels once, for `make counts`, `make profile` and `make sanitize`. The costs of
 * tasks 4 and 5 depend on which warp takes which task, so they run only if there is an argument. */
#include "placed.h"

/* Each right vertex is paired with the next. */
static void launch_pairs(const struct placed_graph &graph)
{
    struct allocations memory;
    const std::vector<int> &starts = graph.host.starts[RIGHT];
    const auto set_of = [&](int vertex) {
        return set{graph.device.right.neighbours + starts[vertex],
                   std::min(graph.host.degree(RIGHT, vertex), (int)WARP)};
    };
    const int count = graph.device.right.count - 1;
    int *out = (int *)memory.unwritten(sizeof(int) * WARP * count);
    std::vector<pair> pairs;
    for (int i = 0; i < count; i++)
        pairs.push_back({set_of(i), set_of(i + 1), out + (size_t)WARP * i});
    const struct pair *placed = memory.copy_of(pairs);
    pairs_as_bits(placed, count, (unsigned *)memory.unwritten(sizeof(unsigned) * count));
    pairs_intersect(placed, count, (int *)memory.unwritten(sizeof(int) * count));
    must_finish("Task 1");
}

int main(int argc, char **)
{
    const struct placed_graph graph(skewed_edges(40, 20, 120, 2, 1));
    launch_pairs(graph);
    const int workers = argc > 1 ? WORKERS_IN_BLOCK + 3 : WORKERS_IN_BLOCK;
    for (int i = 0; i < (argc > 1 ? RUNGS : 2); i++) {
        struct allocations memory;
        rungs[i].search({graph.device, 0, graph.device.right.count, workers,
                         memory.unwritten(rungs[i].bytes(graph.device, workers)),
                         memory.copy_of(std::vector<tally>(1)), NULL});
        must_finish(rungs[i].name);
    }
    return 0;
}
