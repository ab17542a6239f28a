/* The cuda checker in a lab's test. */
#include "checkers/core/harness/harness.h"
#include "checkers/cuda/model/errors.h"
#include "checkers/cuda/model/grid.h"
#include "context.h"

const uint64_t entry_most_steps_in_block = 30000000;

void fault_deliver(const struct fault *fault)
{
    const struct finding finding = context_explain(fault, false);
    harness_fail(&finding);
}

void entry_launch_ended(void)
{
    errors_forget_failed_launch();
}

/* A wrong result is most often the work of a kernel that never ran. */
static void fail_check(const char *reason, uint64_t check)
{
    if (*errors_unnoticed_launch())
        fault_raise(FINDING_MISUSE, "%s\n%s", errors_unnoticed_launch(), reason);
    fault_raise_check(*errors_failed_launch() ? phrase_format("%s\n", errors_failed_launch()) : "",
                      reason, check);
}

void checker_run(void (*body)(void))
{
    harness_hooks.failed = fail_check;
    body();
}
