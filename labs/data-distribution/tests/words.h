/* Distributions in words and pictures, for the tests and for run.c. */
#ifndef WORDS_H
#define WORDS_H

#include "board.h"

#include <stdio.h>

enum {
    MAX_RANKS = 64,
    DRAWN_ELEMENTS = 64
};

struct words {
    char text[256];
};

static inline struct words pattern_words(struct distribution line)
{
    struct words words;
    if (line.pattern == BLOCK_CYCLIC)
        snprintf(words.text, sizeof words.text, "BLOCK_CYCLIC, b = %ld", line.b);
    else
        snprintf(words.text, sizeof words.text, "%s", line.pattern == BLOCK ? "BLOCK" : "CYCLIC");
    return words;
}

static inline struct words line_words(struct distribution line)
{
    struct words words;
    snprintf(words.text, sizeof words.text, "(%.40s, n = %ld, p = %d)", pattern_words(line).text,
             line.n, line.p);
    return words;
}

static inline struct words board_words(struct board board)
{
    struct words words;
    snprintf(words.text, sizeof words.text, "rows %.100s, columns %.100s",
             line_words(board.rows).text, line_words(board.columns).text);
    return words;
}

/* One character for a rank, or '?' if it is not from 0 to p - 1. */
static inline char rank_mark(int rank, int p)
{
    static const char marks[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ#@";
    if (rank < 0 || rank >= p || rank >= MAX_RANKS)
        return '?';
    return marks[rank];
}

/* What map_owner says of the first elements. */
static inline struct words owner_marks(struct distribution line)
{
    struct words words = {""};
    for (int i = 0; i < line.n && i < DRAWN_ELEMENTS; i++)
        words.text[i] = rank_mark(map_owner(line, i), line.p);
    return words;
}

#endif
