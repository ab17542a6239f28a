/* Smith-Waterman: the score of the best match between a piece of one text and a piece of another.
 * This is given. Of the table it keeps only the edge of the part that has been filled. */
#ifndef ALIGNMENT_H
#define ALIGNMENT_H

#include "generator.h"
#include "wavefront.h"

#include <string.h>

enum {
    LONGEST_TEXT = 4096,
    MATCH = 2,
    MISMATCH = -1,
    GAP = -1
};

struct alignment {
    struct tiling tiling;
    char down[LONGEST_TEXT];
    char across[LONGEST_TEXT];
    int lowest[LONGEST_TEXT];    /* For each column, its latest cell. */
    int rightmost[LONGEST_TEXT]; /* For each row, the same. */

    /* For each band of tiles, at the index of its top row: the cell diagonally before its next
     * tile, and its highest cell so far. */
    int corner[LONGEST_TEXT];
    int best[LONGEST_TEXT];
};

static inline int alignment_larger(int one, int other)
{
    return one > other ? one : other;
}

static inline void alignment_invent_texts(struct alignment *alignment, uint64_t seed)
{
    struct generator numbers = {seed};
    for (int i = 0; i < LONGEST_TEXT; i++) {
        alignment->down[i] = "ACGT"[generator_below(&numbers, 4)];
        alignment->across[i] = "ACGT"[generator_below(&numbers, 4)];
    }
}

/* Empties the table. */
static inline void alignment_begin(struct alignment *alignment, struct tiling tiling)
{
    alignment->tiling = tiling;
    memset(alignment->lowest, 0, sizeof alignment->lowest);
    memset(alignment->rightmost, 0, sizeof alignment->rightmost);
    memset(alignment->corner, 0, sizeof alignment->corner);
    memset(alignment->best, 0, sizeof alignment->best);
}

/* The cells above the tile, and those to its left, have been filled. */
static inline void alignment_fill(struct alignment *alignment, struct tile tile)
{
    int best = alignment->best[tile.top];
    int corner = alignment->corner[tile.top];
    alignment->corner[tile.top] = alignment->lowest[tile.left + tile.width - 1];
    for (int row = tile.top; row < tile.top + tile.height; row++) {
        const char letter = alignment->down[row];
        int diagonal = corner;
        int cell = corner = alignment->rightmost[row];
        for (int column = tile.left; column < tile.left + tile.width; column++) {
            const int above = alignment->lowest[column];
            const int paired = diagonal + (letter == alignment->across[column] ? MATCH : MISMATCH);
            cell =
                alignment_larger(alignment_larger(paired, 0), alignment_larger(above, cell) + GAP);
            alignment->lowest[column] = cell;
            best = alignment_larger(best, cell);
            diagonal = above;
        }
        alignment->rightmost[row] = cell;
    }
    alignment->best[tile.top] = best;
}

/* A task_function, whose context is the alignment. */
static inline void alignment_task(void *context, int task)
{
    struct alignment *alignment = context;
    alignment_fill(alignment, wavefront_tile(alignment->tiling, task));
}

/* The highest cell of the table. */
static inline int alignment_score(const struct alignment *alignment)
{
    int score = 0;
    for (int row = 0; row < alignment->tiling.rows; row++)
        score = alignment_larger(score, alignment->best[row]);
    return score;
}

/* The score, found on one thread and without tiles. */
static inline int alignment_solve(struct alignment *alignment, struct tiling tiling)
{
    alignment_begin(alignment, tiling);
    alignment_fill(alignment, (struct tile){0, 0, tiling.rows, tiling.columns});
    return alignment_score(alignment);
}

#endif
