/* The promises of load.h. Loads are counted on two networks of the tests' own, where each link's
 * load is known without following a route. */
#ifndef LOADS_H
#define LOADS_H

#include "generator.h"
#include "load.h"
#include "routes.h"

#include <inttypes.h>

static int64_t loads[MOST_ROUTED_NODES * MOST_ROUTED_NODES];

static inline void expect_fair_question(struct network network, int at, int to)
{
    EXPECT(at != to && at >= 0 && at < network.size && to >= 0 && to < network.size,
           "router.hop was asked the way from %d to %d, in a network of size %d.\n"
           "It needs router.network and two different nodes. Has this message arrived already?",
           at, to, network.size);
}

static inline int line_hop(struct network network, int at, int to)
{
    expect_fair_question(network, at, to);
    return at < to ? at + 1 : at - 1;
}

static inline int star_hop(struct network network, int at, int to)
{
    expect_fair_question(network, at, to);
    return at == 0 ? to : 0;
}

static inline bool crosses(struct router router, struct message message, int a, int b)
{
    if (router.hop == star_hop)
        return message.from != message.to && a != b &&
               ((a == message.from && b == 0) || (a == 0 && b == message.to));
    return (b == a + 1 && message.from <= a && b <= message.to) ||
           (b == a - 1 && message.from >= a && b >= message.to);
}

/* All of a few messages. Of many, the first of those that go from a straight to b. */
static inline struct string message_words(struct router router, const struct message *messages,
                                          int count, int a, int b)
{
    const int most = 6;
    struct string words = {""};
    string_add(&words, "The messages%s:", count > most ? " that go that way" : "");
    int listed = 0;
    for (int i = 0; i < count; i++)
        if ((count <= most || crosses(router, messages[i], a, b)) && ++listed <= most)
            string_add(&words, "\n  from %d to %d, bytes: %" PRId64, messages[i].from,
                       messages[i].to, messages[i].bytes);
    string_add(&words, "%s", listed == 0 ? " none" : listed > most ? "\n  ..." : "");
    return words;
}

static inline const char *load_advice(int64_t load, int64_t expected)
{
    if (load == UNWRITTEN)
        return "That is what the array held before: set every entry, even if to 0.";
    if ((uint32_t)load == (uint32_t)expected)
        return "The lowest 32 bits are right. Do the bytes pass through an int on their way?";
    return "Each direction adds up the bytes of just the messages that go that way.";
}

static inline void expect_loads(struct router router, const struct message *messages, int count)
{
    const int nodes = router.nodes;
    check_trying("counting loads on a %s of %d nodes",
                 router.hop == star_hop ? "star, with node 0 as its hub," : "line", nodes);
    for (int link = 0; link <= nodes * nodes; link++)
        loads[link] = UNWRITTEN;
    const int64_t returned = count_loads(router, messages, count, loads);
    int64_t greatest = 0;
    for (int link = 0; link < nodes * nodes; link++) {
        const int a = link / nodes;
        const int b = link % nodes;
        int64_t expected = 0;
        for (int i = 0; i < count; i++)
            expected += crosses(router, messages[i], a, b) ? messages[i].bytes : 0;
        EXPECT(loads[link] == expected,
               "The load from %d straight to %d should be %" PRId64 ", but is %" PRId64 ".\n"
               "%s\n%s",
               a, b, expected, loads[link], load_advice(loads[link], expected),
               message_words(router, messages, count, a, b).text);
        greatest = expected > greatest ? expected : greatest;
    }
    EXPECT(loads[(size_t)nodes * nodes] == UNWRITTEN, "count_loads wrote past its %d loads.",
           nodes * nodes);
    EXPECT(returned == greatest,
           "The loads are right, and the greatest is %" PRId64 ", but count_loads returns %" PRId64
           ".",
           greatest, returned);
}

static inline void expect_counting(void)
{
    const struct message few[] = {{0, 2, 100}, {1, 3, 20}, {2, 1, 3}, {3, 3, 4000}};
    for (int count = 1; count <= COUNT(few); count++)
        expect_loads((struct router){4, line_hop, {LINE, 4}}, few, count);

    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 42; trial++) {
        /* The last two have seeded sizes too. */
        const int nodes = trial < 40 ? 1 + trial % 13 : 14 + (int)generator_below(&numbers, 12);
        const int count = trial < 40 ? trial : 40 + (int)generator_below(&numbers, 20);
        struct message messages[60] = {{0}};
        for (int i = 0; i < count; i++) {
            messages[i].from = (int)generator_below(&numbers, nodes);
            messages[i].to = (int)generator_below(&numbers, nodes);
            messages[i].bytes = (int64_t)generator_below(&numbers, 1024) << (trial < 30 ? 0 : 30);
        }
        expect_loads((struct router){nodes, trial % 2 ? star_hop : line_hop, {LINE, nodes}},
                     messages, count);
    }
}

static inline void expect_permutation(const int *destination, int nodes)
{
    int sender[MOST_ROUTED_NODES];
    poison(sender, MOST_ROUTED_NODES);
    for (int node = 0; node < nodes; node++) {
        const int to = destination[node];
        CHECK(to >= 0 && to < nodes, "destination[%d] should be a node, but is %s.", node,
              list_words(&to, 1, "").text);
        CHECK(sender[to] == UNWRITTEN,
              "Nodes %d and %d both send to %d, but each node must receive just one message.",
              sender[to], node, to);
        sender[to] = node;
    }
    CHECK(destination[nodes] == UNWRITTEN, "worst_traffic wrote past its %d destinations.", nodes);
}

/* Names a link with this load. */
static inline struct string link_words(struct network network, int64_t load)
{
    const int nodes = node_count(network);
    int link = 0;
    while (link < nodes * nodes && loads[link] != load)
        link++;
    struct string words = {""};
    if (load > 0)
        string_add(&words, ", from %s to %s,", node_words(network, link / nodes).text,
                   node_words(network, link % nodes).text);
    return words;
}

static inline void expect_worst(struct network network)
{
    const int nodes = node_count(network);
    check_trying("finding the worst traffic for %s", network_words(network).text);
    int destination[MOST_ROUTED_NODES + 1];
    poison(destination, COUNT(destination));
    worst_traffic(network, destination);
    expect_permutation(destination, nodes);

    struct message messages[MOST_ROUTED_NODES];
    for (int node = 0; node < nodes; node++)
        messages[node] = (struct message){node, destination[node], 1};
    const int64_t got =
        count_loads((struct router){nodes, next_hop, network}, messages, nodes, loads);
    const int target = network.topology == MESH ? network.size - 1 : 1 << (network.size - 1) / 2;
    CHECK(got == target,
          "Your busiest link%s has a load of %" PRId64 ", but the worst case is %d.\n"
          "Your destinations, from node 0: %s",
          link_words(network, got).text, got, target, list_words(destination, nodes, " ").text);
}

/* Every size, judged by the student's own routes and counts, which are checked first. */
static inline void expect_worst_cases(enum topology topology)
{
    need_topology(topology);
    earlier_task = 3;
    expect_routes(topology);
    earlier_task = 0;
    expect_counting();
    for (struct network network = {topology, 0}; next_size(&network, MOST_ROUTED_NODES);)
        expect_worst(network);
}

#endif
