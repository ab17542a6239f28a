/* Gathers the notes in each kernel, and in all that it calls, into a row of the table that
 * state/registers.c reads. */
#include "passes.h"

#include <string.h>
#include <sys/param.h>

struct row {
    long accumulator_bytes;
    long shared_bytes;
    struct note *shared; /* Those that have been counted. */
    size_t shared_count;
};

/* A function that is inlined twice still has one copy of its variable. */
static void count_shared(struct row *row, struct note note)
{
    for (size_t i = 0; i < row->shared_count; i++)
        if (row->shared[i].first == note.first && row->shared[i].second == note.second)
            return;
    row->shared = resize_array(row->shared, row->shared_count + 1, sizeof note);
    row->shared[row->shared_count++] = note;
    row->shared_bytes += note.first;
}

static void gather(const struct assembly *assembly, struct symbol *function, size_t visit,
                   struct row *row)
{
    if (!function || function->visit == visit)
        return;
    function->visit = visit;
    for (size_t i = 0; i < function->note_count; i++) {
        const struct note note = function->notes[i];
        if (strcmp(note.kind, "accumulators") == 0)
            row->accumulator_bytes = MAX(row->accumulator_bytes, note.first);
        else if (strcmp(note.kind, "shared") == 0)
            count_shared(row, note);
    }
    for (size_t i = 0; i < function->reference_count; i++)
        if (function->references[i].is_call)
            gather(assembly, assembly_find(assembly, function->references[i].name), visit, row);
}

void write_kernel_table(const struct assembly *assembly, FILE *file)
{
    fputs("\t.section labkit_kernels, \"a\"\n\t.balign 8\n", file);
    for (size_t i = 0; i < assembly->count; i++) {
        struct symbol *kernel = &assembly->symbols[i];
        if (kernel->note_count == 0 || strcmp(kernel->notes[0].kind, "kernel") != 0)
            continue;
        struct row row = {0};
        gather(assembly, kernel, i + 1, &row);
        fprintf(file, "\t.quad %s, %ld, %ld, %ld, %ld\n", kernel->name, kernel->notes[0].first,
                kernel->notes[0].second, row.accumulator_bytes, row.shared_bytes);
        free(row.shared);
    }
}
