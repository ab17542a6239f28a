/* Networks, nodes and lists, in words for a message. */
#ifndef WORDS_H
#define WORDS_H

#include "check.h"
#include "labkit_helpers.h"
#include "network.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* What an output holds until it is written. */
enum {
    UNWRITTEN = -777
};

static inline void poison(int *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = UNWRITTEN;
}

/* Just `count` unwritten ints, so that the checker reports any access past the end. The caller
 * frees them. */
static inline int *unwritten_ints(int count)
{
    int *values = poisoned_array(count, sizeof *values);
    poison(values, count);
    return values;
}

static inline bool holds(const int *values, int count, int value)
{
    for (int i = 0; i < count; i++)
        if (values[i] == value)
            return true;
    return false;
}

static inline struct string network_words(struct network network)
{
    static const char *const names[] = {"LINE", "RING",      "MESH", "TORUS",
                                        "TREE", "HYPERCUBE", "CCC"};
    struct string words = {""};
    string_add(&words, "a %s of size %d (%d nodes)", names[network.topology], network.size,
               node_count(network));
    return words;
}

static inline struct string binary(int bits, int value)
{
    struct string words = {""};
    for (int bit = bits - 1; bit >= 0; bit--)
        string_add(&words, "%u", (unsigned)value >> bit & 1);
    return words;
}

/* A node's number, and what the number means. */
static inline struct string node_words(struct network network, int node)
{
    const int size = network.size;
    struct string words = {""};
    string_add(&words, "%d", node);
    if (node < 0 || node >= node_count(network))
        string_add(&words, " (no such node)");
    else if (network.topology == MESH || network.topology == TORUS)
        string_add(&words, " (x %d, y %d)", node % size, node / size);
    else if (network.topology == HYPERCUBE)
        string_add(&words, " (%s)", binary(size, node).text);
    else if (network.topology == CCC)
        string_add(&words, " (corner %s, place %d)", binary(size, node / size).text, node % size);
    return words;
}

static inline struct string list_words(const int *values, int count, const char *between)
{
    enum {
        MAX_SHOWN = 32
    };
    struct string words = {""};
    for (int i = 0; i < count && i < MAX_SHOWN; i++)
        if (values[i] == UNWRITTEN)
            string_add(&words, "%s(not written)", i ? between : "");
        else
            string_add(&words, "%s%d", i ? between : "", values[i]);
    string_add(&words, "%s", count == 0 ? "none" : count > MAX_SHOWN ? " ..." : "");
    return words;
}

#endif
