/* The promises of metrics.h, against a search. Each failure shows what the search found. */
#ifndef MEASURES_H
#define MEASURES_H

#include "metrics.h"
#include "search.h"

static inline struct metrics claimed(struct network network)
{
    check_trying("measuring %s", network_words(network).text);
    return network_metrics(network);
}

static inline void expect_degree(const struct graph *graph)
{
    int busiest = 0;
    for (int node = 0; node < graph->nodes; node++)
        if (graph->lists[node].count > graph->lists[busiest].count)
            busiest = node;
    const struct list *list = &graph->lists[busiest];
    const int degree = claimed(graph->network).degree;
    CHECK(degree == list->count,
          "You give a degree of %d, but it is %d.\nNo node has more neighbours than node %d: %s",
          degree, list->count, busiest, list_words(list->nodes, list->count, " ").text);
}

static inline void expect_diameter(const struct graph *graph)
{
    int path[MAX_SEARCHED] = {0};
    int longest = 0;
    for (int to = 0; to < graph->nodes; to++) {
        const struct distances distances = distances_to(graph, to);
        if (distances.links[distances.farthest] <= longest)
            continue;
        longest = distances.links[distances.farthest];
        for (int i = longest, at = distances.farthest; i >= 0; i--, at = distances.next[at])
            path[i] = at;
    }
    const int diameter = claimed(graph->network).diameter;
    CHECK(diameter == longest,
          "You give a diameter of %d, but a search finds %d.\n"
          "No nodes are further apart than %d and %d. A shortest path between them:\n  %s",
          diameter, longest, path[0], path[longest], list_words(path, longest + 1, " - ").text);
}

/* The two sides, as a picture if the network is a square, and the links between them. */
static inline struct string cut_words(const struct graph *graph, const struct cut *cut)
{
    const bool square = graph->network.topology == MESH || graph->network.topology == TORUS;
    const int row = square ? graph->network.size : 12;
    struct string words = {"One of the best cuts, with one side in brackets:"};
    for (int node = 0; node < graph->nodes; node++)
        string_add(&words, cut->side[node] ? "%s[%2d]" : "%s %2d ", node % row ? " " : "\n  ",
                   node);
    string_add(&words, "\nIt cuts these links:");
    for (int node = 0; node < graph->nodes; node++)
        for (int other = node + 1; other < graph->nodes; other++)
            if (cut->side[node] != cut->side[other] &&
                holds(graph->lists[node].nodes, graph->lists[node].count, other))
                string_add(&words, " %d-%d", node, other);
    return words;
}

static inline void expect_cuts(const struct graph *graph)
{
    const struct metrics metrics = claimed(graph->network);
    const struct cut halves = narrowest_cut(graph, (graph->nodes + 1) / 2);
    CHECK(metrics.bisection == halves.links,
          "You give a bisection width of %d, but a search of all halves (%d and %d nodes) finds "
          "%d.\n%s",
          metrics.bisection, graph->nodes / 2, (graph->nodes + 1) / 2, halves.links,
          cut_words(graph, &halves).text);
    const struct cut any = narrowest_cut(graph, graph->nodes - 1);
    CHECK(metrics.connectivity == any.links,
          "You give a connectivity of %d, but a search of all cuts finds %d.\n%s",
          metrics.connectivity, any.links, cut_words(graph, &any).text);
}

static inline void for_small_networks(int most_nodes, void (*expect)(const struct graph *))
{
    for (enum topology topology = LINE; topology <= CCC; topology++)
        for (struct network network = {topology, 0}; next_size(&network, most_nodes);)
            expect(build_graph(network));
}

static inline void expect_metric(const char *name, int got, int expected)
{
    CHECK(got == expected,
          "You give a %s of %d, but it is %d.\n"
          "This network is too large to search. Does your formula fit only the small ones?",
          name, got, expected);
}

static inline void expect_metrics(struct network network, struct metrics expected)
{
    const struct metrics got = claimed(network);
    expect_metric("degree", got.degree, expected.degree);
    expect_metric("diameter", got.diameter, expected.diameter);
    expect_metric("bisection width", got.bisection, expected.bisection);
    expect_metric("connectivity", got.connectivity, expected.connectivity);
}

#endif
