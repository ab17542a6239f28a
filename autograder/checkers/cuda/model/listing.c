/* Prints the counts as a table, by kernel and line. */
#include "counts.h"
#include "lib/places.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_COLUMNS = 100,
    MIN_SOURCE_LENGTH = 24
};

struct row {
    size_t kernel_rank; /* Kernels are listed in the order in which they first ran. */
    const char *kernel;
    const struct place *place;
    struct kernel_counts counts;
};

struct layout {
    int name_width;
    bool has_atomics;
};

static long requests_of(const struct kernel_counts *counts)
{
    return counts->loads.requests + counts->stores.requests + counts->shared_requests;
}

static bool is_shown(const struct kernel_counts *counts)
{
    return requests_of(counts) + counts->atomics + counts->splits > 0;
}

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
        text_printf(text, " %6.1f", (double)amount / (double)requests);
    else
        text_printf(text, " %6s", "-");
}

static struct layout layout_of(const struct row *rows, size_t count)
{
    struct layout layout = {0};
    for (size_t i = 0; i < count; i++) {
        if (!is_shown(&rows[i].counts))
            continue;
        struct text name = {0};
        place_add_name(&name, rows[i].place);
        if ((int)name.length > layout.name_width)
            layout.name_width = (int)name.length;
        layout.has_atomics = layout.has_atomics || rows[i].counts.atomics > 0;
        text_free(&name);
    }
    return layout;
}

static void add_row(struct text *text, const struct row *row, struct layout layout)
{
    const struct kernel_counts *counts = &row->counts;
    const size_t start = text->length;
    struct text name = {0};
    place_add_name(&name, row->place);
    text_printf(text, "  %-*s %8ld", layout.name_width, name.bytes, requests_of(counts));
    text_free(&name);
    add_ratio(text, counts->loads.sectors, counts->loads.requests);
    add_ratio(text, counts->stores.sectors, counts->stores.requests);
    add_ratio(text, counts->wavefronts, counts->shared_requests);
    if (layout.has_atomics)
        text_printf(text, " %7ld", counts->atomics);
    text_printf(text, " %6ld  ", counts->splits);
    const size_t used = text->length - start + strlen("...");
    place_add_source(text, row->place,
                     used + MIN_SOURCE_LENGTH < MAX_COLUMNS ? MAX_COLUMNS - used
                                                            : MIN_SOURCE_LENGTH);
    text_add(text, "\n");
}

static void add_rows(struct text *text, struct row *rows, size_t count)
{
    qsort(rows, count, sizeof *rows, compare_rows);
    const struct layout layout = layout_of(rows, count);
    text_add(text, "Loads and stores are in sectors per request, and shared memory is in turns per "
                   "request.\nA split is a branch that sent only some of a warp's active lanes to "
                   "the line.\n\n");
    text_printf(text, "  %*s %8s %6s %6s %6s%s %6s\n", layout.name_width, "", "requests", "loads",
                "stores", "shared", layout.has_atomics ? " atomics" : "", "splits");
    for (size_t first = 0, next; first < count; first = next) {
        for (next = first + 1; next < count && compare_rows(rows + first, rows + next) == 0; next++)
            counts_add(&rows[first].counts, &rows[next].counts);
        if (first == 0 || rows[first].kernel_rank != rows[first - 1].kernel_rank)
            text_printf(text, "%s\n", rows[first].kernel);
        if (is_shown(&rows[first].counts))
            add_row(text, &rows[first], layout);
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
        const struct counted_site *site = counts_site(i);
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
