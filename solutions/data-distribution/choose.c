/* Distributions that are balanced and have short boundaries. */
#include "choose.h"

#include <stdbool.h>

/* Under BLOCK no rank has more than rank 0. Whole numbers keep exactly 1.1 on the right side. */
static bool is_balanced(struct board board)
{
    const int64_t most = board_count(board, 0);
    return 10 * most * board.rows.p * board.columns.p <= 11 * board.rows.n * board.columns.n;
}

/* Not always p - 1: ranks that get nothing add no cut. */
static int64_t cuts(struct distribution line)
{
    return map_owner(line, line.n - 1);
}

static int64_t boundary_bytes(struct board board)
{
    return 16 * (cuts(board.rows) * board.columns.n + cuts(board.columns) * board.rows.n);
}

struct board choose_for_stencil(int64_t rows, int64_t columns, int p)
{
    struct board best = {{BLOCK, rows, p, 0}, {BLOCK, columns, 1, 0}};
    int64_t least = INT64_MAX;
    for (int down = 1; down <= p; down++) {
        if (p % down != 0)
            continue;
        const struct board board = {{BLOCK, rows, down, 0}, {BLOCK, columns, p / down, 0}};
        if (is_balanced(board) && boundary_bytes(board) < least) {
            best = board;
            least = boundary_bytes(board);
        }
    }
    return best;
}

/* In each round, the last rank's rows are (p - 1) b / 2 longer than the round's mean, and the mean
 * row has about n / 2 cells. So the imbalance is about 1 + (p - 1) b / n, while the boundary falls
 * as 1 / b. Dividing by 11, not 10, leaves room for a last round that is not full. */
struct distribution choose_for_triangle(int64_t n, int p)
{
    if (p == 1)
        return (struct distribution){BLOCK, n, p, 0};
    return (struct distribution){BLOCK_CYCLIC, n, p, n / 11 / (p - 1)};
}
