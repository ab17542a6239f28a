/* For the kit's own tests. With a file, it prints what the lab's KONECT reader makes of it. Without
 * one, it checks the reader on seeded texts. */
#include "bench/konect.h"
#include "generator.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXTS = 3000,
    MAX_LINES = 40
};

static struct generator numbers = {1};

#define PICK(...) pick((const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}))

static const char *pick(const char *const *choices, size_t bytes)
{
    return choices[generator_below(&numbers, (uint32_t)(bytes / sizeof *choices))];
}

static bool read_text(char *text, size_t length, struct konect *graph)
{
    FILE *file = fmemopen(text, length, "r");
    if (!file)
        err(2, "fmemopen");
    const bool is_read = konect_read(file, graph);
    fclose(file);
    return is_read;
}

/* Any layout gives the edges back. A bad line is refused by its number. Any damage is either
 * refused with a cause, or gives vertices within the limit. */
static void check_one_text(int seed)
{
    char text[MAX_LINES * 200];
    int edges[MAX_LINES][2];
    const char *ending = PICK("\n", "\r\n", "\r");
    char *end = text + sprintf(text, "%s%% bip positive%s", PICK("", "\xef\xbb\xbf"), ending);
    const int count = generator_between(&numbers, 1, MAX_LINES);
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 2; side++)
            edges[i][side] = generator_between(&numbers, 0, i % 2 ? 3 : KONECT_MAX_VERTEX);
        end += sprintf(end, "%s%s", PICK("", " \t", "% 1 2", "# caf\xc3\xa9"), ending);
        end +=
            sprintf(end, "%s%d%s%d%s%s", PICK("", " ", "0"), edges[i][0], PICK(" ", "\t", " \t "),
                    edges[i][1], PICK("", " ", "\t-1", " .5 1.2e9"), ending);
    }
    struct konect graph;
    if (!read_text(text, (size_t)(end - text) - seed % 2, &graph) || graph.count != count ||
        memcmp(graph.edges, edges, count * sizeof *edges) != 0)
        errx(1, "text %d is misread", seed);
    free(graph.edges);

    end += sprintf(end, "%s", PICK("7", "7 x", "-1 2", "1,2", "1 2.0", "1 1048576", "1\xa0 2"));
    if (read_text(text, (size_t)(end - text), &graph) || graph.line != 2 * count + 2)
        errx(1, "text %d is not refused at its last line", seed);
    free(graph.edges);

    for (int damage = 0; damage < 3; damage++)
        text[generator_below(&numbers, (uint32_t)(end - text))] = (char)generator_next(&numbers);
    if (!read_text(text, 1 + generator_below(&numbers, (uint32_t)(end - text)), &graph) &&
        (graph.line < 1 || !graph.cause[0]))
        errx(1, "damaged text %d is refused without a cause", seed);
    for (int i = 0; i < 2 * graph.count; i++)
        if ((unsigned)graph.edges[i / 2][i % 2] > KONECT_MAX_VERTEX)
            errx(1, "damaged text %d gives a vertex out of range", seed);
    free(graph.edges);
}

int main(int count, char **arguments)
{
    if (count == 1) {
        for (int seed = 0; seed < TEXTS; seed++)
            check_one_text(seed);
        return 0;
    }
    FILE *file = fopen(arguments[1], "r");
    if (!file)
        err(2, "cannot open %s", arguments[1]);
    struct konect graph;
    const bool is_read = konect_read(file, &graph);
    fclose(file);
    if (is_read)
        printf("%ld promised:", graph.promised);
    else
        fprintf(stderr, "%ld: %s", graph.line, graph.cause);
    for (int i = 0; is_read && i < graph.count; i++)
        printf(" %d-%d", graph.edges[i][0], graph.edges[i][1]);
    putchar('\n');
    free(graph.edges);
    return !is_read;
}
