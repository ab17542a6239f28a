/* Task 2: the tiles of a table, and the edges between them. */
#include "checkers/core/failures.h"
#include "checkers/threads/schedules.h"
#include "graphs.h"
#include "wavefront.h"

#include <string.h>

TASK(2);
CHECKER(memory);

enum {
    MAX_TILES = 64
};

static void note_tiling(struct tiling tiling)
{
    check_trying("cutting %d row%s of %d cell%s into tiles of side %d", tiling.rows,
                 plural(tiling.rows), tiling.columns, plural(tiling.columns), tiling.side);
}

static void try_tilings(void (*judge)(struct tiling))
{
    static const struct tiling fixed[] = {{4, 4, 2},
                                          {4, 6, 2},
                                          {6, 4, 2},
                                          {5, 7, 3},
                                          {1, 1, 1},
                                          {3, 2, 10},
                                          {1, 5, 1},
                                          {7, 1, 2},
                                          {100003, 170000, 60000},
                                          {1000000, 1000000, 1000000},
                                          {1000000, 1000000, 999999}};
    enum {
        FIXED = sizeof fixed / sizeof *fixed
    };
    schedules_set_count(1);
    struct generator numbers = {check_seed()};
    for (int i = 0; i < FIXED + 12; i++) {
        const uint32_t side = 1 + generator_below(&numbers, 40);
        const int rows = 1 + (int)generator_below(&numbers, 8 * side);
        const int columns = 1 + (int)generator_below(&numbers, 8 * side);
        const struct tiling tiling =
            i < FIXED ? fixed[i] : (struct tiling){rows, columns, (int)side};
        note_tiling(tiling);
        judge(tiling);
    }
}

/* Whether a length is a whole side inside the table, or a shorter one that ends at its edge. */
static bool fits(int length, int side, int room)
{
    return length == side ? length <= room : length < side && length == room;
}

static struct tile expect_tile(struct tiling tiling, int task, int top, int left)
{
    const struct tile tile = wavefront_tile(tiling, task);
    CHECK(tile.top == top && tile.left == left,
          "expected tile %d to start at row %d, column %d; got row %d, column %d\n"
          "How many tiles make a band? One that is cut short counts too.",
          task, top, left, tile.top, tile.left);
    CHECK(fits(tile.height, tiling.side, tiling.rows - top) &&
              fits(tile.width, tiling.side, tiling.columns - left),
          "Tile %d starts at row %d, column %d, and has height %d and width %d.\n"
          "Each must be %d, unless the edge of the table comes first.",
          task, top, left, tile.height, tile.width, tiling.side);
    return tile;
}

/* Lays the tiles side by side until the table is full, and returns how many it took. */
static int lay_tiles(struct tiling tiling, struct tile *tiles)
{
    int count = 0;
    for (int top = 0; top < tiling.rows; top += tiling.side)
        for (int left = 0; left < tiling.columns; left += tiling.side, count++)
            tiles[count] = expect_tile(tiling, count, top, left);
    return count;
}

/* What the student's functions make of a table. */
struct cut {
    int count;
    struct tile tiles[MAX_TILES];
    bool leads[MAX_TILES][MAX_TILES]; /* Whether a path leads from one tile to another. */
};

static void follow_edges(const struct graph *graph, int task, bool *reached)
{
    for (int next = 0; next < graph->count; next++) {
        if (!reached[next] && has_edge(graph, task, next)) {
            reached[next] = true;
            follow_edges(graph, next, reached);
        }
    }
}

static void check_task(const struct graph *graph, int number, struct tile tile)
{
    const struct task *task = &graph->tasks[number];
    CHECK(task->cost % tile.height == 0 && task->cost / tile.height == tile.width,
          "Tile %d has height %d and width %d, but its cost is %ld.\n"
          "The cost is its number of cells, which may be too large for an int.",
          number, tile.height, tile.width, task->cost);
    CHECK(task->successor_count <= 3, "tile %d has %d successors, and may have at most 3", number,
          task->successor_count);
    for (int i = 0; i < task->successor_count; i++) {
        const int next = task->successors[i];
        CHECK(next >= 0 && next < graph->count,
              "an edge leads from tile %d to tile %d, but the last tile is %d", number, next,
              graph->count - 1);
        for (int earlier = 0; earlier < i; earlier++)
            CHECK(task->successors[earlier] != next, "the edge %d>%d is there twice", number, next);
    }
}

static void check_count(const struct graph *graph, int count)
{
    CHECK(graph, "wavefront_graph returned NULL");
    CHECK(graph->count == count, "expected a graph of %d task%s, one for each tile; got %d", count,
          plural(count), graph->count);
}

/* Destroys the graph, which wavefront_graph has returned. */
static void cut_table(struct tiling tiling, struct graph *graph, struct cut *cut)
{
    cut->count = lay_tiles(tiling, cut->tiles);
    check_count(graph, cut->count);
    memset(cut->leads, 0, sizeof cut->leads);
    for (int task = 0; task < cut->count; task++) {
        check_task(graph, task, cut->tiles[task]);
        follow_edges(graph, task, cut->leads[task]);
    }
    graph_destroy(graph);
}

static bool feeds(const struct cut *cut, int from, int to)
{
    return from != to && cut->tiles[from].top <= cut->tiles[to].top &&
           cut->tiles[from].left <= cut->tiles[to].left;
}

static void check_enough_edges(const struct cut *cut)
{
    for (int from = 0; from < cut->count; from++)
        for (int to = 0; to < cut->count; to++)
            CHECK(cut->leads[from][to] || !feeds(cut, from, to),
                  "Tile %d (from row %d, column %d) needs cells of tile %d (from row %d, column "
                  "%d),\n"
                  "but no path leads from %d to %d, so it could run too early.",
                  to, cut->tiles[to].top, cut->tiles[to].left, from, cut->tiles[from].top,
                  cut->tiles[from].left, from, to);
}

static void judge_tiles(struct tiling tiling)
{
    struct tile tiles[MAX_TILES];
    lay_tiles(tiling, tiles);
}

static void judge_order(struct tiling tiling)
{
    struct cut cut;
    cut_table(tiling, wavefront_graph(tiling), &cut);
    check_enough_edges(&cut);
}

static void judge_freedom(struct tiling tiling)
{
    struct cut cut;
    cut_table(tiling, wavefront_graph(tiling), &cut);
    check_enough_edges(&cut);
    for (int from = 0; from < cut.count; from++)
        for (int to = 0; to < cut.count; to++)
            CHECK(!cut.leads[from][to] || feeds(&cut, from, to),
                  "Tile %d (from row %d, column %d) waits for tile %d (from row %d, column %d),\n"
                  "but needs none of its cells. Such an edge costs parallelism.",
                  to, cut.tiles[to].top, cut.tiles[to].left, from, cut.tiles[from].top,
                  cut.tiles[from].left);
}

/* Tables whose tiles are too many to lay, up to nearly as many as fit an int. */
static void expect_far_tiles(void)
{
    static const struct {
        struct tiling tiling;
        int task;
        int top;
        int left;
    } tiles[] = {{{1000000, 1000000, 22}, 2066157024, 999988, 999988},
                 {{1000000, 1000000, 22}, 2066111569, 999966, 999988},
                 {{1000000, 1000000, 22}, 2066111570, 999988, 0},
                 {{1000000, 2147, 1}, 2146999999, 999999, 2146},
                 {{2147, 1000000, 1}, 2146000000, 2146, 0},
                 {{2147, 1000000, 1}, 2145999999, 2145, 999999}};
    for (int i = 0; i < COUNT(tiles); i++) {
        note_tiling(tiles[i].tiling);
        expect_tile(tiles[i].tiling, tiles[i].task, tiles[i].top, tiles[i].left);
    }
}

/* No path of two edges can lead to a neighbour, so a tile needs an edge to each that it feeds. */
static void expect_large_graph(int bands, int across)
{
    const struct tiling tiling = {3 * bands, 3 * across, 3};
    note_tiling(tiling);
    schedules_allow_steps(100L * LARGE_COUNT);
    struct graph *graph = wavefront_graph(tiling);
    check_count(graph, bands * across);
    for (int task = 0; task < graph->count; task++) {
        check_task(graph, task, (struct tile){.height = 3, .width = 3});
        CHECK(task % across == 0 || has_edge(graph, task - 1, task),
              "Tile %d needs cells of tile %d, but no path leads there.", task, task - 1);
        CHECK(task < across || has_edge(graph, task - across, task),
              "Tile %d needs cells of tile %d, but no path leads there.", task, task - across);
    }
    graph_destroy(graph);
}

TEST(tiles_cover, 5, "the tiles cover the table exactly, in reading order")
{
    try_tilings(judge_tiles);
    expect_far_tiles();
}

TEST(tiles_wait, 5, "a tile costs its cells, and waits for every tile that it needs")
{
    try_tilings(judge_order);
    expect_large_graph(MAX_TASKS + 31, 2);
    expect_large_graph(1, LARGE_COUNT);
}

TEST(tiles_overlap, 4, "a tile waits for no other")
{
    try_tilings(judge_freedom);
}

TEST(tiles_failed_calls, 1, "wavefront_graph returns NULL if there is no memory, and leaks none")
{
    schedules_set_count(1);
    const struct tiling tiling = {4, 6, 2};
    note_tiling(tiling);
    while (failures_next()) {
        struct graph *graph = wavefront_graph(tiling);
        if (failures_stop() && !graph)
            continue;
        struct cut cut;
        cut_table(tiling, graph, &cut);
        check_enough_edges(&cut);
    }
}
