/* The options and the verdict of `labkit check`. */
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool program_option(const char *variable, uint64_t *value)
{
    const char *given = getenv(variable);
    if (given)
        *value = strtoull(given, NULL, 10);
    return given != NULL;
}

const char *program_replay(void)
{
    return getenv("LABKIT_REPLAY");
}

bool program_is_at_fault(const struct finding *finding)
{
    return finding->kind != FINDING_NONE && finding->kind != FINDING_LIMIT &&
           finding->kind != FINDING_NOT_RUN;
}

void program_end(const struct finding *finding, const char *closing)
{
    const bool unsure = finding->kind != FINDING_NONE && !program_is_at_fault(finding);
    struct text text = {0};
    finding_render(&text, finding, "");
    if (unsure)
        text_add(&text,
                 *closing ? "Could not check it in full. " : "Could not check it in full.\n");
    printf("\n%s%s", text_string(&text), closing);
    fflush(NULL);
    _exit(unsure ? 2 : finding->kind != FINDING_NONE);
}
