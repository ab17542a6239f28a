/* Chooses by trying candidates and counting their costs. Blocks are written as BLOCK_CYCLIC. */
#include "choose.h"

#include <stdbool.h>

static struct distribution blocks(int64_t n, int p)
{
    return (struct distribution){BLOCK_CYCLIC, n, p, (n + p - 1) / p};
}

static int64_t cuts(struct distribution line)
{
    int64_t count = 0;
    for (int64_t i = 1; i < line.n; i++)
        count += map_owner(line, i) != map_owner(line, i - 1);
    return count;
}

struct board choose_for_stencil(int64_t rows, int64_t columns, int p)
{
    struct board best = {blocks(rows, 1), blocks(columns, p)};
    int64_t least = INT64_MAX;
    for (int across = 1; across <= p; across++) {
        const struct board board = {blocks(rows, p / across), blocks(columns, across)};
        bool fits = p % across == 0;
        for (int rank = 0; fits && rank < p; rank++)
            fits = 10 * board_count(board, rank) * p <= 11 * rows * columns;
        const int64_t pairs = cuts(board.rows) * columns + cuts(board.columns) * rows;
        if (fits && pairs < least) {
            best = board;
            least = pairs;
        }
    }
    return best;
}

static bool balances_triangle(struct distribution line)
{
    for (int rank = 0; rank < line.p; rank++) {
        int64_t cells = 0;
        for (int64_t i = map_count(line, rank) - 1; i >= 0; i--)
            cells += map_global(line, rank, i) + 1;
        if (20 * cells * line.p > 11 * line.n * (line.n + 1))
            return false;
    }
    return true;
}

struct distribution choose_for_triangle(int64_t n, int p)
{
    struct distribution line = {BLOCK_CYCLIC, n, p, n};
    while (line.b > 1 && !balances_triangle(line))
        line.b--;
    return line;
}
