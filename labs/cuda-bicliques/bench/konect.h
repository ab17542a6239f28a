/* Reads a bipartite graph as the KONECT collection publishes it, for `make bench GRAPH=file`. You
 * need not change or read konect.c. The file is the one called out.NAME in KONECT's archive.
 *
 *     % bip unweighted        optional: the kind of graph
 *     % 3 2 2                 optional: edges, left vertices, right vertices
 *     1 1                     a left vertex and a right one. Each side has its own numbers.
 *     1 2 4.5 1262304000      further columns, such as a weight and a time, are ignored
 *     2 1
 *
 * Text      Tabs or spaces, any line ending, a UTF-8 byte-order mark, and blank lines anywhere.
 *           A comment starts with % or #. An edge may repeat.
 * Refused   Graphs that say that they have one side (sym, asym) or that edges are removed
 *           (dynamic), archives, UTF-16, and anything past the limits below. */
#ifndef KONECT_H
#define KONECT_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KONECT_MAX_VERTEX = (1 << 20) - 1, /* The lowest is 0. */
    KONECT_MAX_EDGES = 1 << 24,        /* Repeats count. */
    KONECT_MAX_LINE = 4096             /* In bytes. */
};

struct konect {
    int (*edges)[2]; /* In the file's order. The caller frees them, even after a refusal. */
    int count;
    long promised;   /* The number of edges that the file's second line gives, or -1. */
    long line;       /* Where the file was refused, */
    char cause[200]; /* and why. */
};

/* Returns false if it refuses the file. */
bool konect_read(FILE *file, struct konect *graph);

#ifdef __cplusplus
}
#endif

#endif
