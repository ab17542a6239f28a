/* The cuda checker on a whole program. If LABKIT_COUNTS names a file, a
 * row of counts goes there for each launch. */
#include "checkers/core/program.h"
#include "checkers/cuda/kernels.h"
#include "checkers/cuda/model/describe.h"
#include "checkers/cuda/model/errors.h"
#include "checkers/cuda/model/grid.h"
#include "context.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const uint64_t entry_most_steps_in_block = 1000000000;

static const char *counts_path;
static FILE *counts_file;
static struct kernel_counts earlier;

void fault_deliver(const struct fault *fault)
{
    const struct finding finding = context_explain(fault, true);
    program_end(&finding, "");
}

static void flush_counts(void)
{
    if (fflush(counts_file) != 0) {
        warn("cannot write %s", counts_path);
        fflush(NULL);
        _exit(2);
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
    if (*errors_unnoticed_launch())
        fault_raise(FINDING_MISUSE, "%s", errors_unnoticed_launch());
    if (status != 0)
        fault_raise(FINDING_EXIT, "%sThe program ended with exit status %d.\n",
                    errors_failed_launch(), status);
    const long launches = kernels_launches().count;
    if (launches > 0)
        print_costs();
    program_end(&(struct finding){0},
                phrase_format("No fault in %ld launch%s.\n", launches, launches == 1 ? "" : "es"));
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
    fault_catch_crashes(describe_running);
    on_exit(on_exit_of_program, NULL);
}
