/* Task 7, a stretch. Machines built around a path that is known to be the best. */
#include "generator.h"
#include "widest.h"
#include "words.h"

#include <limits.h>

TASK(7);
CHECKER(plain);

static void join(struct machine *machine, int a, int b, int bandwidth)
{
    machine->bandwidth[a][b] = machine->bandwidth[b][a] = bandwidth;
}

static int width_of(const struct machine *machine, const int *path, int count)
{
    int width = INT_MAX;
    for (int i = 1; i < count; i++) {
        const int a = path[i - 1];
        const int b = path[i];
        CHECK(b >= 0 && b < machine->devices && machine->bandwidth[a][b] > 0,
              "Your path is %s, but no link joins %d and %d.", list_words(path, count, " - ").text,
              a, b);
        width = machine->bandwidth[a][b] < width ? machine->bandwidth[a][b] : width;
    }
    return width;
}

static void expect_one_way(const struct machine *machine, const int *best, int best_count)
{
    const int from = best[0];
    const int to = best[best_count - 1];
    check_trying("seeking a path from %d to %d among %d devices", from, to, machine->devices);
    int *path = unwritten_ints(MOST_DEVICES);
    const int count = widest_path(machine, from, to, path);
    CHECK(count >= 2 && count <= machine->devices,
          "widest_path returns %d, but there is a path of %d devices: %s", count, best_count,
          list_words(best, best_count, " - ").text);
    CHECK(path[0] == from && path[count - 1] == to, "Your path is %s, but must run from %d to %d.",
          list_words(path, count, " - ").text, from, to);
    const int width = width_of(machine, path, count);
    const int best_width = width_of(machine, best, best_count);
    CHECK(width == best_width && count == best_count,
          "There is a %s path than yours.\n  yours:  %s, at %d GB/s\n  better: %s, at %d GB/s",
          width < best_width ? "wider" : "shorter, and no narrower,",
          list_words(path, count, " - ").text, width, list_words(best, best_count, " - ").text,
          best_width);
    free(path);
}

static void expect_as_good(const struct machine *machine, const int *best, int best_count)
{
    expect_one_way(machine, best, best_count);
    int back[MOST_DEVICES] = {0};
    for (int i = 0; i < best_count; i++)
        back[i] = best[best_count - 1 - i];
    expect_one_way(machine, back, best_count);
}

/* The widest path passes every device, in a seeded order. */
static void expect_chain(struct generator *numbers, int devices)
{
    struct machine machine = {.devices = devices};
    int best[MOST_DEVICES] = {0};
    generator_permutation(numbers, best, devices);
    for (int i = 1; i < devices; i++) {
        join(&machine, best[i - 1], best[i], generator_between(numbers, 100, 10000));
        for (int earlier = 0; earlier < i - 1; earlier++)
            join(&machine, best[earlier], best[i], generator_between(numbers, 0, 99));
    }
    expect_as_good(&machine, best, devices);
}

/* Devices lie in layers of three. Wide links join only the same or the next layer, so no wide path
 * skips one. Narrow links join anything, and no link into the last device is more than just wide.
 */
static void expect_layers(struct generator *numbers, int layers)
{
    struct machine machine = {.devices = 3 * layers + 1};
    const int wide = 2 + (int)generator_below(numbers, 5000);
    for (int a = 0; a < machine.devices; a++)
        for (int b = a + 1; b < machine.devices; b++) {
            const int limit = b / 3 - a / 3 <= 1 && b / 3 < layers ? 2 * wide - 2 : wide;
            join(&machine, a, b, (int)generator_below(numbers, limit));
        }
    int best[MOST_DEVICES];
    for (int layer = 0; layer < layers; layer++)
        best[layer] = 3 * layer + (int)generator_below(numbers, 3);
    best[layers] = 3 * layers;
    for (int layer = 0; layer < layers; layer++)
        join(&machine, best[layer], best[layer + 1], wide);
    expect_as_good(&machine, best, layers + 1);
}

TEST(widest_paths, 0, "the path is the widest, and the shortest of that width")
{
    struct machine machine = {.devices = 5}; /* The picture in README.md, and a device apart. */
    join(&machine, 0, 1, 50);
    join(&machine, 1, 2, 50);
    join(&machine, 0, 2, 25);
    join(&machine, 2, 3, 12);
    expect_as_good(&machine, (const int[]){0, 1}, 2);
    expect_as_good(&machine, (const int[]){2, 1, 0}, 3);
    expect_as_good(&machine, (const int[]){0, 2, 3}, 3);

    check_trying("seeking a path to a device with no links");
    int path[MOST_DEVICES];
    const int count = widest_path(&machine, 0, 4, path);
    CHECK(count == 0, "There is no path, so widest_path should return 0, but it returns %d.",
          count);

    join(&machine, 0, 1, 10000); /* The widest and the narrowest links that widest.h allows. */
    join(&machine, 1, 2, 10000);
    join(&machine, 0, 2, 9999);
    join(&machine, 2, 3, 1);
    expect_as_good(&machine, (const int[]){0, 1, 2}, 3);
    expect_as_good(&machine, (const int[]){0, 2, 3}, 3);

    struct generator numbers = {check_seed()};
    for (int layers = 1; 3 * layers < MOST_DEVICES; layers++)
        expect_layers(&numbers, layers);
    for (int devices = 2; devices <= MOST_DEVICES; devices *= 2)
        expect_chain(&numbers, devices);
}
