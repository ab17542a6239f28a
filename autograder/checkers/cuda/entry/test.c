/* The cuda checker in a lab's test. */
#include "checkers/core/harness/harness.h"
#include "checkers/cuda/model/errors.h"
#include "checkers/cuda/model/fault.h"

const uint64_t entry_most_steps_in_block = 30000000;

void entry_report(const char *text, bool certain)
{
    (void)certain;
    harness_fail(text);
}

void entry_launch_ended(void)
{
    errors_forget_failed_launch();
}

/* A wrong result is most often the work of a kernel that never ran. */
static void fail_check(const char *reason)
{
    struct text text = {0};
    if (errors_add_unnoticed_launch(&text) || errors_add_failed_launch(&text))
        text_add(&text, "\n");
    text_add(&text, reason);
    harness_fail(text.bytes);
}

void checker_run(void (*body)(void))
{
    harness_hooks.failed = fail_check;
    body();
}
