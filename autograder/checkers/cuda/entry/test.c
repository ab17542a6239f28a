/* The cuda checker in a lab's test. */
#include "checkers/core/harness/harness.h"
#include "checkers/core/leaks.h"
#include "checkers/cuda/api/errors.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/kernels.h"
#include "lib/trace.h"
#include "test_picture.h"

void fault_deliver(const struct fault *fault)
{
    harness_running = text_format("%s", describe_running());
    const struct finding finding = errors_explain(fault);
    if (trace_wanted)
        test_picture_fail(fault);
    harness_fail(&finding);
}

/* A wrong result is most often the work of a kernel that never ran. */
static void fail_check(const char *reason, uint64_t check)
{
    if (unnoticed_launch.length > 0)
        fault_raise(FINDING_MISUSE, "%s\n%s", unnoticed_launch.bytes, reason);
    const char *cause = failed_launch.length > 0 ? failed_launch.bytes : block_order_explain();
    fault_raise_check(*cause ? phrase_format("%s\n", cause) : "", reason, check);
}

/* This comes at the end of each round of failures.h. */
static void forget_failed_call(size_t since)
{
    (void)since;
    kernels_break_call(0);
    cudaGetLastError();
}

void checker_run(void (*body)(void))
{
    harness_hooks.failed = fail_check;
    leaks_check_first = forget_failed_call;
    fault_name_running(describe_running);
    if (trace_wanted)
        test_picture_start();
    body();
    if (trace_wanted)
        test_picture_finish();
}
