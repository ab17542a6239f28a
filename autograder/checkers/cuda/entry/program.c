/* The cuda checker on a whole program. If LABKIT_COUNTS names a file, a row of counts goes there
 * for each launch. */
#include "checkers/core/program.h"
#include "checkers/cuda/api/errors.h"
#include "checkers/cuda/api/program_exit.h"
#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/pictures/drawing.h"
#include "checkers/cuda/state/budget.h"
#include "lib/limits.h"
#include "lib/trace.h"
#include "time_limit.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* For each second that --seconds allows. Checking them takes about a quarter of that time. */
#define STEPS_IN_SECOND 50000000

void fault_deliver(const struct fault *fault)
{
    time_limit_end();
    const struct finding finding = errors_explain(program_exit_excuse(fault));
    if (trace_wanted)
        drawing_record("", fault);
    program_end(&finding, "");
}

static void print_costs(void)
{
    const struct kernel_counts counts = kernels_counts();
    program_clear_progress();
    putchar('\n');
    kernels_print();
    /* Under half of the traffic is of use, or requests take twice the turns that they need. */
    if ((counts.loads.sectors + counts.stores.sectors) * 16 >
        counts.loads.bytes + counts.stores.bytes)
        printf("\n%s\n", kernels_explain(WASTED_SECTORS));
    if (2 * counts.bank_conflicts > counts.wavefronts)
        printf("\n%s\n", kernels_explain(BANK_CONFLICTS));
}

static const char *describe_launches(long count)
{
    return phrase_format("%ld launch%s", count, count == 1 ? "" : "es");
}

static const char *describe_coverage(void)
{
    const char *host =
        budget.has_unchecked_host_loads
            ? phrase_format("Each load on the host was checked for its first %" PRIu64
                            " turns only.\n",
                            budget.max_host_loads)
            : "";
    if (budget.blocks_unchecked == 0)
        return host;
    return phrase_format("%" PRIu64 " of %" PRIu64 " blocks were checked, and the counts are "
                         "estimates from those. The others ran\nat native speed, with little "
                         "checked but the bounds of their stores. %s checks more.\n%s",
                         budget.blocks_checked, budget.blocks_checked + budget.blocks_unchecked,
                         program_spelling(SETTING_SECONDS), host);
}

static void stop_early(void)
{
    const long launches = kernels_launches().count;
    if (launches == 0 && !gpu.launch)
        fault_raise(FINDING_LIMIT, "The time was up before the first launch. %s allows more.\n",
                    program_spelling(SETTING_SECONDS));
    program_clear_progress();
    program_exit_check_stopped();
    print_costs();
    if (trace_wanted)
        drawing_record("", NULL);
    program_end(&(struct finding){0},
                phrase_format("No fault in the first %s%s. Then the time was up, and the program "
                              "was stopped.\n%s",
                              launches == 0   ? "part of the first launch"
                              : launches == 1 ? "launch"
                                              : describe_launches(launches),
                              launches > 0 && gpu.launch ? ", and part of the next" : "",
                              describe_coverage()));
}

static void on_exit_of_program(int status, void *unused)
{
    (void)unused;
    time_limit_end();
    program_exit_check(status);
    const long launches = kernels_launches().count;
    if (launches > 0)
        print_costs();
    if (trace_wanted)
        drawing_record("", NULL);
    program_end(
        &(struct finding){0},
        phrase_format("No fault in %s.\n%s", describe_launches(launches), describe_coverage()));
}

/* It runs first, so its handler runs last, after the program's own destructors. */
__attribute__((constructor(101))) static void prepare(void)
{
    gpu.is_program = true;
    const char *csv_path = getenv("LABKIT_COUNTS");
    if (csv_path && *csv_path)
        counts_open_csv(csv_path);
    uint64_t seconds = USUAL_CHECK_SECONDS;
    program_option("LABKIT_SECONDS", &seconds);
    uint64_t steps = seconds * STEPS_IN_SECOND;
    program_option("LABKIT_STEPS", &steps);
    budget_set(steps);
    program_start();
    time_limit_start(seconds, stop_early);
    fault_catch_crashes(describe_running);
    on_exit(on_exit_of_program, NULL);
}
