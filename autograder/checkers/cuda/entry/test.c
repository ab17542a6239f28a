/* The cuda checker in a lab's test. */
#include "checkers/core/harness/harness.h"
#include "checkers/cuda/api/errors.h"

void fault_deliver(const struct fault *fault)
{
    const struct finding finding = errors_explain(fault);
    harness_fail(&finding);
}

/* A wrong result is most often the work of a kernel that never ran. */
static void fail_check(const char *reason, uint64_t check)
{
    if (unnoticed_launch.length > 0)
        fault_raise(FINDING_MISUSE, "%s\n%s", unnoticed_launch.bytes, reason);
    fault_raise_check(failed_launch.length > 0 ? phrase_format("%s\n", failed_launch.bytes) : "",
                      reason, check);
}

void checker_run(void (*body)(void))
{
    harness_hooks.failed = fail_check;
    body();
}
