/* Draws who owns what, by asking your own functions. See `usage` below. */
#include "choose.h"
#include "tests/costs.h"
#include "transfer.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DRAWN_ROWS = 24
};

static const char usage[] =
    "Give NP from 1 to 64, and one of these as ARGS:\n"
    "  line N B                        three patterns, then scatter (N up to 64)\n"
    "  board ROWS COLUMNS GRID_ROWS B  three checkerboards (up to 24 by 24; GRID_ROWS divides NP)\n"
    "  stencil ROWS COLUMNS            your choice and its costs (up to 1000 by 1000)\n"
    "  triangle N                      the same (N from 100 NP to 10000)\n";

static int rank;
static int size;

/* Rank 0 prints what arrived on each rank. */
static void show_scatter(struct distribution line)
{
    static double parts[MAX_RANKS][DRAWN_ELEMENTS];
    double whole[DRAWN_ELEMENTS];
    double part[DRAWN_ELEMENTS];
    for (int i = 0; i < DRAWN_ELEMENTS; i++) {
        whole[i] = i;
        part[i] = -1;
    }
    scatter(line, rank == 0 ? whole : NULL, map_count(line, rank) ? part : NULL, 0, MPI_COMM_WORLD);
    MPI_Gather(part, DRAWN_ELEMENTS, MPI_DOUBLE, parts, DRAWN_ELEMENTS, MPI_DOUBLE, 0,
               MPI_COMM_WORLD);
    if (rank != 0)
        return;
    printf("\nAfter your scatter of %s (? is a place that it left unwritten):\n",
           line_words(line).text);
    for (int peer = 0; peer < size; peer++) {
        printf("  rank %c:", rank_mark(peer, size));
        for (int i = 0; i < map_count(line, peer) && i < DRAWN_ELEMENTS; i++)
            printf(parts[peer][i] < 0 ? " ?" : " %g", parts[peer][i]);
        putchar('\n');
    }
}

static void show_lines(int n, int b)
{
    if (rank == 0) {
        printf("The owners of %d elements, with p = %d (? is not a rank):\n", n, size);
        for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++) {
            const struct distribution line = {pattern, n, size, b};
            printf("  %-21s %s   counts:", pattern_words(line).text, owner_marks(line).text);
            for (int peer = 0; peer < size; peer++)
                printf(" %ld", map_count(line, peer));
            putchar('\n');
        }
        fflush(stdout);
    }
    show_scatter((struct distribution){BLOCK_CYCLIC, n, size, b});
}

static void show_boards(int rows, int columns, int grid_rows, int b)
{
    printf("The owners of %d by %d cells, on a grid of %d by %d:\n", rows, columns, grid_rows,
           size / grid_rows);
    for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++)
        printf("  %-24s", pattern_words((struct distribution){.pattern = pattern, .b = b}).text);
    putchar('\n');
    for (int row = 0; row < rows; row++) {
        for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++) {
            const struct board board = {{pattern, rows, grid_rows, b},
                                        {pattern, columns, size / grid_rows, b}};
            char marks[MAX_DRAWN_ROWS + 1] = "";
            for (int column = 0; column < columns; column++)
                marks[column] = rank_mark(board_owner(board, (struct cell){row, column}), size);
            printf("  %-24s", marks);
        }
        putchar('\n');
    }
}

static void show_costs(struct costs costs)
{
    if (costs.cells == 0)
        puts("No costs, since the choice or its owners are not valid. Try: make test");
    else
        printf("Boundary: %ld bytes. Imbalance: %.3f, on rank %d.\n", costs.bytes, imbalance(costs),
               costs.busiest);
}

/* The longest of p blocks. It does not ask your maps, which may not be right yet. */
static int longest_block(int n, int p)
{
    int length = 1;
    while (length * p < n)
        length++;
    return length;
}

static bool can_be_balanced(int rows, int columns)
{
    for (int down = 1; down <= size; down++) {
        const int most = longest_block(rows, down) * longest_block(columns, size / down);
        if (size % down == 0 && 10 * most * size <= 11 * rows * columns)
            return true;
    }
    return false;
}

static void show_stencil(int rows, int columns)
{
    if (!can_be_balanced(rows, columns)) {
        printf("%d by %d cells on %d ranks is outside the contract in choose.h: no board of two "
               "BLOCK\n"
               "patterns is balanced. No test uses such a size. Try a larger one.\n",
               rows, columns, size);
        return;
    }
    const struct board board = choose_for_stencil(rows, columns, size);
    int step = 1;
    while (rows > step * MAX_DRAWN_ROWS || columns > step * DRAWN_ELEMENTS)
        step++;
    printf("You chose %s.\n", board_words(board).text);
    if (step > 1)
        printf("One cell is drawn from each square of %d by %d.\n", step, step);
    for (int row = 0; row < rows; row += step) {
        for (int column = 0; column < columns; column += step)
            putchar(rank_mark(board_owner(board, (struct cell){row, column}), size));
        putchar('\n');
    }
    show_costs(stencil_costs(board));
}

static void show_triangle(int n)
{
    const struct distribution line = choose_for_triangle(n, size);
    const struct costs costs = triangle_costs(line);
    printf("You chose %s. The owners of its first rows:\n  %s\n", line_words(line).text,
           owner_marks(line).text);
    for (int peer = 0; costs.busiest_cells > 0 && peer < costs.ranks; peer++) {
        printf("  rank %c: %9ld cells ", rank_mark(peer, size), costs.cells_of[peer]);
        for (int64_t i = 0; i < 50 * costs.cells_of[peer] / costs.busiest_cells; i++)
            putchar('=');
        putchar('\n');
    }
    show_costs(costs);
}

/* The word as a number from 1 to most, or else 0. */
static int number(const char *word, int most)
{
    char *end;
    const long value = strtol(word, &end, 10);
    return *end == '\0' && value >= 1 && value <= most ? (int)value : 0;
}

/* Returns false if the words are none of those in `usage`. */
static bool show(int count, char *const *words)
{
    if (count == 3 && strcmp(words[0], "line") == 0) {
        const int n = number(words[1], DRAWN_ELEMENTS);
        const int b = number(words[2], 10000);
        if (n && b)
            show_lines(n, b);
        return n && b;
    }
    if (count == 5 && strcmp(words[0], "board") == 0) {
        const int rows = number(words[1], MAX_DRAWN_ROWS);
        const int columns = number(words[2], MAX_DRAWN_ROWS);
        const int grid_rows = number(words[3], size);
        const int b = number(words[4], 10000);
        const bool is_valid = rows && columns && grid_rows && b && size % grid_rows == 0;
        if (is_valid && rank == 0)
            show_boards(rows, columns, grid_rows, b);
        return is_valid;
    }
    if (count == 3 && strcmp(words[0], "stencil") == 0) {
        const int rows = number(words[1], 1000);
        const int columns = number(words[2], 1000);
        if (rows && columns && rank == 0)
            show_stencil(rows, columns);
        return rows && columns;
    }
    if (count == 2 && strcmp(words[0], "triangle") == 0) {
        const int n = number(words[1], 10000);
        if (n >= 100 * size && rank == 0)
            show_triangle(n);
        return n >= 100 * size;
    }
    return false;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    char *const usual[] = {"line", "21", "2"};
    const bool shown = size <= MAX_RANKS && (argc > 1 ? show(argc - 1, argv + 1) : show(3, usual));
    if (!shown && rank == 0)
        fputs(usage, stderr);
    MPI_Finalize();
    return shown ? 0 : 2;
}
