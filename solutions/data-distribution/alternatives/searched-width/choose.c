/* Chooses distributions by trying the candidates and keeping the cheapest balanced one. */
#include "choose.h"

static int64_t cuts(struct distribution line)
{
    return map_owner(line, line.n - 1);
}

struct board choose_for_stencil(int64_t rows, int64_t columns, int p)
{
    struct board best = {{BLOCK, rows, p, 0}, {BLOCK, columns, 1, 0}};
    int64_t least = INT64_MAX;
    for (int r = 1; r <= p; r++) {
        if (p % r)
            continue;
        struct board b = {{BLOCK, rows, r, 0}, {BLOCK, columns, p / r, 0}};
        if (board_count(b, 0) * p * 10 > rows * columns * 11)
            continue;
        int64_t cost = cuts(b.rows) * columns + cuts(b.columns) * rows;
        if (cost < least) {
            least = cost;
            best = b;
        }
    }
    return best;
}

struct distribution choose_for_triangle(int64_t n, int p)
{
    for (int64_t b = n / p; b > 1; b--) {
        struct distribution line = {BLOCK_CYCLIC, n, p, b};
        int64_t cells[64] = {0}, most = 0;
        for (int64_t i = 0; i < n; i++)
            cells[map_owner(line, i)] += i + 1;
        for (int r = 0; r < p; r++)
            if (cells[r] > most)
                most = cells[r];
        if (most * p * 10 <= n * (n + 1) / 2 * 11)
            return line;
    }
    return (struct distribution){CYCLIC, n, p, 0};
}
