/* The two costs that choose.h defines, counted from the student's maps. run.c and bench.c use them
 * too. If there are more than MAX_RANKS ranks, or an owner is not one of them, all costs are 0. */
#ifndef COSTS_H
#define COSTS_H

#include "words.h"

#include <stdbool.h>

struct costs {
    int ranks;
    int64_t bytes;
    int64_t cells;
    int busiest;
    int64_t busiest_cells;
    int64_t cells_of[MAX_RANKS];
};

static inline bool add_cells(struct costs *costs, int owner, int64_t cells)
{
    if (owner < 0 || owner >= costs->ranks || costs->ranks > MAX_RANKS)
        return false;
    costs->cells += cells;
    costs->cells_of[owner] += cells;
    if (costs->cells_of[owner] > costs->busiest_cells) {
        costs->busiest = owner;
        costs->busiest_cells = costs->cells_of[owner];
    }
    return true;
}

static inline double imbalance(struct costs costs)
{
    return (double)costs.busiest_cells * costs.ranks / (double)costs.cells;
}

static inline struct costs stencil_costs(struct board board)
{
    struct costs costs = {.ranks = board.rows.p * board.columns.p};
    for (int64_t row = 0; row < board.rows.n; row++) {
        for (int64_t column = 0; column < board.columns.n; column++) {
            const int owner = board_owner(board, (struct cell){row, column});
            if (!add_cells(&costs, owner, 1))
                return (struct costs){0};
            if (row > 0 && board_owner(board, (struct cell){row - 1, column}) != owner)
                costs.bytes += 16;
            if (column > 0 && board_owner(board, (struct cell){row, column - 1}) != owner)
                costs.bytes += 16;
        }
    }
    return costs;
}

static inline struct costs triangle_costs(struct distribution line)
{
    struct costs costs = {.ranks = line.p};
    for (int64_t row = 0; row < line.n; row++) {
        const int owner = map_owner(line, row);
        if (!add_cells(&costs, owner, row + 1))
            return (struct costs){0};
        if (row > 0 && map_owner(line, row - 1) != owner)
            costs.bytes += 16 * row;
    }
    return costs;
}

#endif
