/* Networks, nodes and lists, in words for a message. */
#ifndef WORDS_H
#define WORDS_H

#include "check.h"
#include "network.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* What an output holds until it is written. */
enum {
    UNWRITTEN = -777
};

struct words {
    char text[1000];
};

/* The earlier task that is being checked on behalf of a later one, or 0. */
static int earlier_task;

__attribute__((format(printf, 2, 3))) static inline void add(struct words *words,
                                                             const char *format, ...)
{
    const size_t length = strlen(words->text);
    va_list values;
    va_start(values, format);
    vsnprintf(words->text + length, sizeof words->text - length, format, values);
    va_end(values);
}

static inline struct words blame(void)
{
    struct words words = {""};
    if (earlier_task)
        add(&words, "This is a fault in task %d, which this task builds on. Mend that first.\n",
            earlier_task);
    return words;
}

#define EXPECT(condition, format, ...) CHECK(condition, "%s" format, blame().text, __VA_ARGS__)

static inline void poison(int *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = UNWRITTEN;
}

static inline bool holds(const int *values, int count, int value)
{
    for (int i = 0; i < count; i++)
        if (values[i] == value)
            return true;
    return false;
}

static inline struct words network_words(struct network network)
{
    static const char *const names[] = {"LINE", "RING",      "MESH", "TORUS",
                                        "TREE", "HYPERCUBE", "CCC"};
    struct words words = {""};
    add(&words, "a %s of size %d (%d nodes)", names[network.topology], network.size,
        node_count(network));
    return words;
}

static inline struct words binary(int bits, int value)
{
    struct words words = {""};
    for (int bit = bits - 1; bit >= 0; bit--)
        add(&words, "%u", (unsigned)value >> bit & 1);
    return words;
}

/* A node's number, and what the number means. */
static inline struct words node_words(struct network network, int node)
{
    const int size = network.size;
    struct words words = {""};
    add(&words, "%d", node);
    if (node < 0 || node >= node_count(network))
        add(&words, " (no such node)");
    else if (network.topology == MESH || network.topology == TORUS)
        add(&words, " (x %d, y %d)", node % size, node / size);
    else if (network.topology == HYPERCUBE)
        add(&words, " (%s)", binary(size, node).text);
    else if (network.topology == CCC)
        add(&words, " (corner %s, place %d)", binary(size, node / size).text, node % size);
    return words;
}

static inline struct words list_words(const int *values, int count, const char *between)
{
    enum {
        MOST_SHOWN = 32
    };
    struct words words = {""};
    for (int i = 0; i < count && i < MOST_SHOWN; i++)
        if (values[i] == UNWRITTEN)
            add(&words, "%s(not written)", i ? between : "");
        else
            add(&words, "%s%d", i ? between : "", values[i]);
    add(&words, "%s", count == 0 ? "none" : count > MOST_SHOWN ? " ..." : "");
    return words;
}

#endif
