/* The cuda checker on a whole program. If LABKIT_COUNTS names a file, a
 * row of counts goes there for each launch. Exits 0 if clean, 1 on a fault, 2 if it cannot tell. */
#include "checkers/cuda/kernels.h"
#include "checkers/cuda/model/errors.h"
#include "checkers/cuda/model/fault.h"
#include "lib/crashes.h"
#include "lib/places.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FRAMES = 32
};

const uint64_t entry_most_steps_in_block = 1000000000;

static const char *counts_path;
static FILE *counts_file;
static struct kernel_counts earlier;

static _Noreturn void finish(int status)
{
    fflush(NULL);
    _exit(status);
}

void entry_report(const char *text, bool certain)
{
    printf("\n%s%s", text, certain ? "" : "Could not check it in full.\n");
    finish(certain ? 1 : 2);
}

static void flush_counts(void)
{
    if (fflush(counts_file) != 0) {
        warn("cannot write %s", counts_path);
        finish(2);
    }
}

void entry_launch_ended(void)
{
    if (!counts_file)
        return;
    const struct kernel_counts now = kernels_counts();
    fprintf(counts_file, "%s,%ld,%ld,%ld,%ld,%ld,%ld\n", gpu.kernel,
            now.loads.requests - earlier.loads.requests, now.loads.sectors - earlier.loads.sectors,
            now.stores.requests - earlier.stores.requests,
            now.stores.sectors - earlier.stores.sectors, now.wavefronts - earlier.wavefronts,
            now.bank_conflicts - earlier.bank_conflicts);
    flush_counts();
    earlier = now;
}

/* This uses calls that are not safe in a handler, but the program is past saving. */
static void on_crash(int number)
{
    signal(number, SIG_DFL);
    uintptr_t frames[MAX_FRAMES];
    const size_t count = crashes_trace(frames, MAX_FRAMES);
    struct place *places = places_find_own(frames, count);
    struct text text = {0};
    crashes_explain(&text, number);
    for (size_t i = 0; i < count; i++) {
        if (text_ends_with(places[i].path, ".cu") || text_ends_with(places[i].path, ".cuh")) {
            text_add(&text, "  ");
            place_add_line(&text, &places[i]);
            break;
        }
    }
    fault(&text);
}

static void print_costs(void)
{
    const struct kernel_counts counts = kernels_counts();
    putchar('\n');
    kernels_print();
    /* Under half of the traffic is of use, or requests take twice the turns that they need. */
    if ((counts.loads.sectors + counts.stores.sectors) * 16 >
        counts.loads.bytes + counts.stores.bytes)
        printf("\n%s\n", kernels_explain(WASTED_SECTORS));
    if (2 * counts.bank_conflicts > counts.wavefronts)
        printf("\n%s\n", kernels_explain(BANK_CONFLICTS));
}

static void on_exit_of_program(int status, void *unused)
{
    (void)unused;
    struct text text = {0};
    if (!errors_add_unnoticed_launch(&text) && status != 0) {
        errors_add_failed_launch(&text);
        text_printf(&text, "The program ended with exit status %d.\n", status);
    }
    if (text.length > 0)
        fault(&text);
    const long launches = kernels_launches().count;
    if (launches > 0)
        print_costs();
    printf("\nNo fault in %ld launch%s.\n", launches, launches == 1 ? "" : "es");
    finish(0);
}

/* It runs first, so its handler runs last, after the program's own destructors. */
__attribute__((constructor(101))) static void prepare(void)
{
    counts_path = getenv("LABKIT_COUNTS");
    if (counts_path && *counts_path) {
        counts_file = fopen(counts_path, "we");
        if (!counts_file)
            err(2, "cannot write %s", counts_path);
        fputs("kernel,load_requests,load_sectors,store_requests,store_sectors,shared_wavefronts,"
              "bank_conflicts\n",
              counts_file);
        flush_counts();
    }
    crashes_catch(on_crash);
    on_exit(on_exit_of_program, NULL);
}
