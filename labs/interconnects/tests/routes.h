/* The promises of route.h, as properties of whole routes. Together they allow only one route. */
#ifndef ROUTES_H
#define ROUTES_H

#include "route.h"
#include "search.h"

struct route {
    struct network network;
    int to;
    int links;
    int nodes[MAX_SEARCHED + 1];
};

static inline struct string route_words(const struct route *route)
{
    struct string words = {""};
    string_add(&words, "Your route from %d to %s begins:", route->nodes[0],
               node_words(route->network, route->to).text);
    for (int i = 0; i <= route->links; i++)
        string_add(&words, "\n  %s %s", i ? "->" : "  ",
                   node_words(route->network, route->nodes[i]).text);
    return words;
}

/* What is wrong with the order or direction of the latest hop of a shortest route, or NULL. */
static inline const char *order_fault(const struct route *route)
{
    const int size = route->network.size;
    const int at = route->nodes[route->links - 1];
    const int next = route->nodes[route->links];
    if (route->network.topology == HYPERCUBE)
        return (next ^ route->to) > (at ^ next)
                   ? "leaves a higher bit for later. E-cube routing takes the highest bit first"
                   : NULL;
    const bool in_row = at / size == next / size;
    if (!in_row && at % size != route->to % size)
        return "changes y while x is still wrong. XY routing finishes X before Y";
    const int stride = in_row ? 1 : size;
    const int place = at / stride % size;
    const bool tie = 2 * abs(route->to / stride % size - place) == size;
    if (route->network.topology == TORUS && tie && next / stride % size != (place + 1) % size)
        return "breaks a tie the wrong way. When both ways round are as short, x or y must rise";
    return NULL;
}

static inline void expect_route(const struct graph *graph, const struct distances *distances,
                                int from, int to)
{
    struct route route = {graph->network, to, 0, {from}};
    for (int at = from; at != to; at = route.nodes[route.links]) {
        const int next = route.nodes[++route.links] = next_hop(graph->network, at, to);
        const char *fault;
        if (!holds(graph->lists[at].nodes, graph->lists[at].count, next))
            fault = "follows no link";
        else if (distances->links[next] < distances->links[at])
            fault = order_fault(&route);
        else if (graph->network.topology == TORUS)
            fault = "comes no closer. Is it shorter the other way round the ring?";
        else
            fault = "comes no closer";
        EXPECT(!fault, "The hop from %d to %d %s%s\n%s", at, next, fault,
               strchr(fault, '?') ? "" : ".", route_words(&route).text);
    }
}

static inline void expect_hop(struct network network, int at, int to, int expected)
{
    check_trying("routing in %s", network_words(network).text);
    const int next = next_hop(network, at, to);
    EXPECT(next == expected, "A message at %s\nfor %s\nshould go to %s,\nbut goes to %s.",
           node_words(network, at).text, node_words(network, to).text,
           node_words(network, expected).text, node_words(network, next).text);
}

/* Every route of every size up to 64 nodes, and some hops in larger networks. */
static inline void expect_routes(enum topology topology)
{
    static const struct {
        struct network network;
        int at, to, next;
    } hops[] = {
        {{MESH, 1000}, 5007, 999003, 5006},          {{MESH, 32768}, 1073741823, 32767, 1073709055},
        {{TORUS, 1000}, 5999, 7499, 5000},           {{TORUS, 1001}, 3, 501504, 1001003},
        {{TORUS, 32768}, 5, 1073709061, 1073709061}, {{HYPERCUBE, 17}, 70000, 70005, 70004},
        {{HYPERCUBE, 30}, 1073741823, 0, 536870911},
    };
    static struct graph graph;
    for (struct network network = {topology, 0}; next_size(&network, 64);) {
        read_graph(&graph, network);
        check_trying("routing in %s", network_words(network).text);
        for (int to = 0; to < graph.nodes; to++) {
            const struct distances distances = distances_to(&graph, to);
            for (int from = 0; from < graph.nodes; from++)
                expect_route(&graph, &distances, from, to);
        }
    }
    for (int i = 0; i < COUNT(hops); i++)
        if (hops[i].network.topology == topology)
            expect_hop(hops[i].network, hops[i].at, hops[i].to, hops[i].next);
}

#endif
