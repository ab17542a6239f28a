/* The promises of neighbours.h: tables of some nodes, and properties of whole networks. */
#ifndef LINKS_H
#define LINKS_H

#include "known-links.h"
#include "neighbours.h"
#include "words.h"

#include <stdlib.h>

struct list {
    int count;
    int nodes[2 * MOST_NEIGHBOURS];
};

static inline void trying_links(struct network network)
{
    check_trying("listing neighbours in %s", network_words(network).text);
}

/* The student's list, once it is known to hold other nodes, each once. */
static inline struct list listed(struct network network, int node)
{
    struct list list;
    poison(list.nodes, COUNT(list.nodes));
    list.count = neighbours(network, node, list.nodes);
    EXPECT(list.count >= 0 && list.count <= MOST_NEIGHBOURS,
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
        EXPECT(!fault, "Node %s lists %s.\nYour list: %s", node_words(network, node).text, fault,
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
    EXPECT(!faults.text[0], "Node %s should have the neighbours %s, but you list %s.%s%s",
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

static inline void expect_both_ways(struct network network)
{
    trying_links(network);
    for (int node = 0; node < node_count(network); node++) {
        const struct list list = listed(network, node);
        EXPECT(list.count > 0, "Node %s has no neighbours.", node_words(network, node).text);
        for (int i = 0; i < list.count; i++) {
            const struct list back = listed(network, list.nodes[i]);
            EXPECT(holds(back.nodes, back.count, node),
                   "Node %s lists %s, but a link goes both ways, and that node lists %s.",
                   node_words(network, node).text, node_words(network, list.nodes[i]).text,
                   list_words(back.nodes, back.count, " ").text);
        }
    }
}

static inline int least_size(enum topology topology)
{
    return topology == HYPERCUBE || topology == CCC ? 1 : 2;
}

/* Steps through the sizes of a topology that have at most most_nodes nodes. Start at size 0. */
static inline bool next_size(struct network *network, int most_nodes)
{
    network->size = network->size ? network->size + 1 : least_size(network->topology);
    return node_count(*network) <= most_nodes;
}

static inline void expect_topology(enum topology topology)
{
    for (int i = 0; i < COUNT(SMALL_LINKS); i++)
        if (SMALL_LINKS[i].network.topology == topology)
            expect_known_links(&SMALL_LINKS[i]);
    for (struct network network = {topology, 0}; next_size(&network, 64);)
        expect_both_ways(network);
    for (int i = 0; i < COUNT(LARGE_LINKS); i++)
        if (LARGE_LINKS[i].network.topology == topology)
            expect_known_links(&LARGE_LINKS[i]);
}

/* For a later task, before it uses this topology. */
static inline void need_topology(enum topology topology)
{
    earlier_task = 1;
    expect_topology(topology);
    earlier_task = 0;
}

#endif
