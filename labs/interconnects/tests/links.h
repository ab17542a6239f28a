/* The promises of neighbours.h: every node of small networks, and some nodes of large ones. */
#ifndef LINKS_H
#define LINKS_H

#include "generator.h"
#include "graphs.h"
#include "known-links.h"

static inline void trying_links(struct network network)
{
    check_trying("listing neighbours in %s", network_words(network).text);
}

/* The student's list, once it is known to hold other nodes, each once. */
static inline struct list listed(struct network network, int node)
{
    int *found = unwritten_ints(MOST_NEIGHBOURS);
    struct list list = {.count = neighbours(network, node, found)};
    memcpy(list.nodes, found, sizeof list.nodes);
    free(found);
    CHECK(list.count >= 0 && list.count <= MOST_NEIGHBOURS,
          "neighbours returns %d for node %d, but a count is from 0 to %d.", list.count, node,
          MOST_NEIGHBOURS);
    for (int i = 0; i < list.count; i++) {
        const int other = list.nodes[i];
        const char *fault = NULL;
        if (other < 0 || other >= node_count(network))
            fault = "a node that does not exist. Check the edges, and note that -1 % n is -1 in C";
        else if (other == node)
            fault = "itself. A ring of one node has no link";
        else if (holds(list.nodes, i, other))
            fault = "a neighbour twice. In a ring of two, both ways lead over the same link";
        CHECK(!fault, "Node %s lists %s.\nYour list: %s", node_words(network, node).text, fault,
              list_words(list.nodes, list.count, " ").text);
    }
    return list;
}

static inline void expect_list(struct network network, int node, const struct list *expected)
{
    const struct list got = listed(network, node);
    struct string faults = {""};
    for (int i = 0; i < expected->count; i++)
        if (!holds(got.nodes, got.count, expected->nodes[i]))
            string_add(&faults, "\n  missing:    %s", node_words(network, expected->nodes[i]).text);
    for (int i = 0; i < got.count; i++)
        if (!holds(expected->nodes, expected->count, got.nodes[i]))
            string_add(&faults, "\n  not linked: %s", node_words(network, got.nodes[i]).text);
    const bool wraps = network.topology == RING || network.topology == TORUS ||
                       (network.topology == CCC && network.size > 2);
    CHECK(!faults.text[0], "Node %s should have the neighbours %s, but you list %s.%s%s",
          node_words(network, node).text, list_words(expected->nodes, expected->count, " ").text,
          list_words(got.nodes, got.count, " ").text, faults.text,
          wraps && got.count > 0 && got.count < expected->count ? "\nDoes every ring wrap around?"
                                                                : "");
}

static inline void expect_known_links(const struct known_links *known)
{
    trying_links(known->network);
    const char *text = known->lists;
    for (int node = known->first_node; *text; node++, text++) {
        struct list expected = {0};
        while (*text != ';') {
            char *end;
            expected.nodes[expected.count++] = (int)strtol(text, &end, 10);
            text = end;
        }
        expect_list(known->network, node, &expected);
    }
}

static inline void expect_graph(struct network network)
{
    trying_links(network);
    const struct graph *graph = build_graph(network);
    for (int node = 0; node < graph->nodes; node++)
        expect_list(network, node, &graph->lists[node]);
}

static inline void expect_both_ways(struct network network, int node)
{
    const struct list list = listed(network, node);
    CHECK(list.count > 0, "Node %s has no neighbours.", node_words(network, node).text);
    for (int i = 0; i < list.count; i++) {
        const struct list back = listed(network, list.nodes[i]);
        CHECK(holds(back.nodes, back.count, node),
              "Node %s lists %s, but a link goes both ways, and that node lists %s.",
              node_words(network, node).text, node_words(network, list.nodes[i]).text,
              list_words(back.nodes, back.count, " ").text);
    }
}

static inline void expect_topology(enum topology topology)
{
    /* The smallest sizes are special cases, so a typical one comes first. */
    expect_graph((struct network){topology, topology == LINE || topology == RING ? 5 : 3});
    const int most_nodes = topology == LINE || topology == RING ? 64 : MAX_SEARCHED;
    for (struct network network = {topology, 0}; next_size(&network, most_nodes);)
        expect_graph(network);

    struct generator numbers = {check_seed()};
    for (int i = 0; i < COUNT(LARGE_LINKS); i++) {
        const struct network network = LARGE_LINKS[i].network;
        if (network.topology != topology)
            continue;
        expect_known_links(&LARGE_LINKS[i]);
        for (int draw = 0; draw < 20; draw++)
            expect_both_ways(network, generator_between(&numbers, 0, node_count(network) - 1));
    }
}

#endif
