/* The promises of load.h. Loads are counted on two networks of the tests' own, where each link's
 * load is known without following a route. */
#ifndef LOADS_H
#define LOADS_H

#include "generator.h"
#include "hops.h"
#include "load.h"

#include <inttypes.h>

/* The router whose loads are being counted. */
static struct router asked;

static inline void expect_fair_question(struct network network, int at, int to)
{
    CHECK(network.topology == asked.network.topology && network.size == asked.network.size,
          "router.hop was not given router.network.");
    CHECK(at != to && at >= 0 && at < asked.nodes && to >= 0 && to < asked.nodes,
          "router.hop was asked the way from %d to %d, in a network of %d nodes.\n"
          "It needs two different nodes. Has this message arrived already?",
          at, to, asked.nodes);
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

static inline struct router line_of(int nodes)
{
    return (struct router){nodes, line_hop, {LINE, nodes}};
}

/* No topology is a star, so as in fabrics.h its network says nothing of the nodes. */
static inline struct router star_of(int nodes)
{
    return (struct router){nodes, star_hop, {RING, 2}};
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
    if (load == POISON_LONG)
        return "That is what the array held before: set every entry, even if to 0.";
    if ((uint32_t)load == (uint32_t)expected)
        return "The lowest 32 bits are right. Do the bytes pass through an int on their way?";
    if (near((double)load, (double)expected))
        return "That is close. Do the bytes pass through a double on their way?";
    return "Each direction adds up the bytes of just the messages that go that way.";
}

/* Calls count_loads on arrays of just the right size. The caller frees *loads. */
static inline int64_t call_count_loads(struct router router, const struct message *messages,
                                       int count, int64_t **loads)
{
    const int links = router.nodes * router.nodes;
    *loads = poisoned_array(links, sizeof **loads);
    const size_t bytes = (size_t)count * sizeof *messages;
    struct message *copy = memcpy(poisoned_array(count, sizeof *copy), messages, bytes);
    asked = router;
    const int64_t greatest = count_loads(router, copy, count, *loads);
    CHECK(memcmp(copy, messages, bytes) == 0, "count_loads changed its messages.");
    free(copy);
    return greatest;
}

static inline void expect_loads(struct router router, const struct message *messages, int count)
{
    const int nodes = router.nodes;
    const bool is_star = router.hop == star_hop;
    check_trying("counting the loads of %d message%s on a %s of %d nodes", count,
                 plural((size_t)count), is_star ? "star, with node 0 as its hub," : "line", nodes);
    int64_t *loads;
    const int64_t returned = call_count_loads(router, messages, count, &loads);
    int64_t greatest = 0;
    for (int a = 0; a < nodes; a++) {
        for (int b = 0; b < nodes; b++) {
            const bool is_link = is_star ? a == 0 || b == 0 : a == b + 1 || b == a + 1;
            int64_t expected = 0;
            for (int i = 0; is_link && i < count; i++)
                expected += crosses(router, messages[i], a, b) ? messages[i].bytes : 0;
            const int64_t load = loads[a * nodes + b];
            CHECK(load == expected,
                  "The load from %d straight to %d should be %" PRId64 ", but is %" PRId64
                  ".\n%s\n%s",
                  a, b, expected, load, load_advice(load, expected),
                  message_words(router, messages, count, a, b).text);
            greatest = expected > greatest ? expected : greatest;
        }
    }
    CHECK(returned == greatest,
          "The loads are right, and the greatest is %" PRId64 ", but count_loads returns %" PRId64
          ".",
          greatest, returned);
    free(loads);
}

static inline void expect_counting(void)
{
    const struct message few[] = {{0, 2, 100}, {1, 3, 20}, {2, 1, 3}, {3, 3, 4000}};
    for (int count = 1; count <= COUNT(few); count++)
        expect_loads(line_of(4), few, count);
    /* Only the hop function differs, so no route may be remembered from one call to the next. */
    expect_loads((struct router){4, star_hop, line_of(4).network}, few, COUNT(few));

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
        expect_loads(trial % 2 ? star_of(nodes) : line_of(nodes), messages, count);
    }
}

/* The most nodes, the longest route, the most bytes and the most messages that load.h allows. */
static inline void expect_counting_at_limits(void)
{
    const int last = MOST_ROUTED_NODES - 1;
    const int64_t most_bytes = INT64_C(1) << 40;
    const struct message far[] = {
        {0, last, most_bytes}, {last, 1, 7}, {last - 1, last, 1}, {5, 700, 0}};
    expect_loads(line_of(MOST_ROUTED_NODES), far, COUNT(far));

    const int count = 1 << 20;
    struct message *messages = poisoned_array(count, sizeof *messages);
    for (int i = 0; i < count; i++)
        messages[i] = (struct message){i % 3 == 0, i % 3 != 0, most_bytes - i % 7};
    expect_loads(line_of(2), messages, count);
    free(messages);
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
}

/* Names a link with this load. */
static inline struct string link_words(struct network network, const int64_t *loads, int64_t load)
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

static const struct graph *routed_graph;

/* Tries each link for the one that route.h allows, so that this task needs no answer to task 3. */
static inline int allowed_hop(struct network network, int at, int to)
{
    expect_fair_question(network, at, to);
    const int *next = routed_graph->lists[at].nodes;
    while (hop_fault(network, at, *next, to))
        next++;
    return *next;
}

static inline void expect_worst(struct network network)
{
    const int nodes = node_count(network);
    check_trying("finding the worst traffic for %s", network_words(network).text);
    int *destination = unwritten_ints(nodes);
    worst_traffic(network, destination);
    expect_permutation(destination, nodes);

    struct message messages[MOST_ROUTED_NODES];
    for (int node = 0; node < nodes; node++)
        messages[node] = (struct message){node, destination[node], 1};
    routed_graph = build_graph(network);
    int64_t *loads;
    const int64_t got =
        call_count_loads((struct router){nodes, allowed_hop, network}, messages, nodes, &loads);
    const int target = network.topology == MESH ? network.size - 1 : 1 << (network.size - 1) / 2;
    CHECK(got == target,
          "Your busiest link%s has a load of %" PRId64 ", but the worst case is %d.\n"
          "Your destinations, from node 0: %s",
          link_words(network, loads, got).text, got, target,
          list_words(destination, nodes, " ").text);
    free(loads);
    free(destination);
}

/* Every size, judged by the student's own count_loads, which is checked first. */
static inline void expect_worst_cases(enum topology topology)
{
    expect_counting();
    for (struct network network = {topology, 0}; next_size(&network, MOST_ROUTED_NODES);)
        expect_worst(network);
}

#endif
