/* For a checker that just calls the test, once. */
#include "checkers/core/fault.h"
#include "harness.h"
#include "lib/channel.h"

void fault_deliver(const struct fault *fault)
{
    const struct finding finding = marks_resolve((struct subject){0}, fault->kind, fault->text);
    harness_fail(&finding);
}

/* The runner itself explains a crash, a hang or an exit. */
static void send_notes(void)
{
    if (*fault_notes() == '\0')
        return;
    struct finding notes = marks_resolve((struct subject){0}, FINDING_CHECK, fault_notes());
    channel_send(RECORD_NOTES, text_string(&notes.text));
    finding_free(&notes);
}

void checker_run(void (*body)(void))
{
    harness_hooks.ending = send_notes;
    harness_name_children();
    body();
}
