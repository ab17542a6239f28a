/* Follows the routes that next_hop gives. */
#ifndef ROUTES_H
#define ROUTES_H

#include "generator.h"
#include "hops.h"
#include "route.h"

enum {
    MAX_FOLLOWED_LINKS = 30
};

struct route {
    struct network network;
    int to;
    int links;
    int nodes[MAX_FOLLOWED_LINKS + 1];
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

/* Of a long route, only the start. */
static inline void expect_route(struct network network, int from, int to)
{
    struct route route = {network, to, 0, {from}};
    for (int at = from; at != to && route.links < MAX_FOLLOWED_LINKS;
         at = route.nodes[route.links]) {
        const int next = route.nodes[++route.links] = next_hop(network, at, to);
        const char *fault = hop_fault(network, at, next, to);
        CHECK(!fault, "The hop from %d to %d %s\n%s", at, next, fault, route_words(&route).text);
    }
}

static inline void expect_hop(struct network network, int at, int to, int expected)
{
    check_trying("routing in %s", network_words(network).text);
    const int next = next_hop(network, at, to);
    CHECK(next == expected, "A message at %s\nfor %s\nshould go to %s,\nbut goes to %s.",
          node_words(network, at).text, node_words(network, to).text,
          node_words(network, expected).text, node_words(network, next).text);
}

/* Nodes of a square that are in one column, or about half a side apart, are the awkward ones. */
static inline void expect_seeded_routes(struct network network, struct generator *numbers)
{
    check_trying("routing in %s", network_words(network).text);
    const int size = network.size;
    const int nodes = node_count(network);
    for (int draw = 0; draw < 200; draw++) {
        const int from = generator_between(numbers, 0, nodes - 1);
        const int half = size / 2 + generator_between(numbers, -1, 1);
        const int ends[] = {generator_between(numbers, 0, nodes - 1), (from + half) % nodes,
                            (from + half * size) % nodes};
        expect_route(network, from, ends[draw % COUNT(ends)]);
    }
}

/* Every route of every size up to 64 nodes, and some in larger networks. */
static inline void expect_routes(enum topology topology)
{
    static const struct {
        struct network network;
        int at, to, next;
    } hops[] = {
        {{MESH, 1000}, 5007, 999003, 5006},          {{MESH, 32768}, 1073741823, 32767, 1073709055},
        {{TORUS, 1000}, 5999, 7499, 5000},           {{TORUS, 1001}, 3, 501504, 1001003},
        {{TORUS, 32768}, 5, 1073709061, 1073709061}, {{HYPERCUBE, 17}, 70000, 70005, 70004},
        {{HYPERCUBE, 30}, 1073741823, 0, 536870911}, {{HYPERCUBE, 30}, 0, 536870911, 268435456},
    };
    for (struct network network = {topology, 0}; next_size(&network, 64);) {
        check_trying("routing in %s", network_words(network).text);
        for (int to = 0; to < node_count(network); to++)
            for (int from = 0; from < node_count(network); from++)
                expect_route(network, from, to);
    }
    struct generator numbers = {check_seed()};
    for (int i = 0; i < COUNT(hops); i++) {
        if (hops[i].network.topology == topology) {
            expect_hop(hops[i].network, hops[i].at, hops[i].to, hops[i].next);
            expect_seeded_routes(hops[i].network, &numbers);
        }
    }
}

#endif
