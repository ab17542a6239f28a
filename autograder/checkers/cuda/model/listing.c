/* Prints the counts as a table, by kernel and line. */
#include "counts.h"
#include "runner/support/places.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SOURCE_LENGTH = 52
};

struct row {
    size_t kernel_rank; /* Kernels are listed in the order in which they first ran. */
    const char *kernel;
    const struct place *place;
    struct kernel_counts counts;
};

static int compare_rows(const void *left, const void *right)
{
    const struct row *one = left;
    const struct row *other = right;
    if (one->kernel_rank != other->kernel_rank)
        return one->kernel_rank < other->kernel_rank ? -1 : 1;
    const int files = strcmp(one->place->path, other->place->path);
    return files != 0 ? files : one->place->line - other->place->line;
}

static void add_ratio(struct text *text, long amount, long requests)
{
    if (requests > 0)
        text_printf(text, " %7.1f", (double)amount / (double)requests);
    else
        text_printf(text, " %7s", "-");
}

static void add_row(struct text *text, const struct row *row)
{
    const struct kernel_counts *counts = &row->counts;
    const long requests =
        counts->loads.requests + counts->stores.requests + counts->shared_requests;
    if (requests + counts->atomics + counts->splits == 0)
        return;
    struct text name = {0};
    place_add_name(&name, row->place);
    text_printf(text, "  %-18s %8ld", name.bytes, requests);
    text_free(&name);
    add_ratio(text, counts->loads.sectors, counts->loads.requests);
    add_ratio(text, counts->stores.sectors, counts->stores.requests);
    add_ratio(text, counts->wavefronts, counts->shared_requests);
    text_printf(text, " %7ld  ", counts->splits);
    place_add_source(text, row->place, SOURCE_LENGTH);
    text_add(text, "\n");
}

static void add_rows(struct text *text, struct row *rows, size_t count)
{
    qsort(rows, count, sizeof *rows, compare_rows);
    text_add(text, "Loads and stores are in sectors per request, and shared memory is in turns per "
                   "request.\nA split is a warp that reached the line with only some of its lanes "
                   "left.\n\n");
    text_printf(text, "%20s %8s %7s %7s %7s %7s\n", "", "requests", "loads", "stores", "shared",
                "splits");
    for (size_t first = 0, next; first < count; first = next) {
        for (next = first + 1; next < count && compare_rows(rows + first, rows + next) == 0; next++)
            counts_add(&rows[first].counts, &rows[next].counts);
        if (first == 0 || rows[first].kernel_rank != rows[first - 1].kernel_rank)
            text_printf(text, "%s\n", rows[first].kernel);
        add_row(text, &rows[first]);
    }
}

void kernels_print(void)
{
    size_t count = 0;
    while (counts_site(count))
        count++;
    if (count == 0)
        return;
    uintptr_t *addresses = resize_array(NULL, count, sizeof *addresses);
    for (size_t i = 0; i < count; i++)
        addresses[i] = counts_site(i)->code;
    struct place *places = places_find_own(addresses, count);

    struct row *rows = resize_array(NULL, count, sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        const struct site *site = counts_site(i);
        size_t rank = 0;
        while (counts_site(rank)->kernel_code != site->kernel_code)
            rank++;
        rows[i] = (struct row){rank, site->kernel, &places[i], site->counts};
    }
    struct text text = {0};
    add_rows(&text, rows, count);
    fputs(text.bytes, stdout);
    text_free(&text);
    free(rows);
    places_free(places, count);
    free(addresses);
}
