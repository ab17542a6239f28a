/* Keeps copies of the words, since those from phrase_format do not last. */
#include "culprits.h"

#include <stdio.h>

struct culprit culprits[MAX_CULPRITS];
size_t culprit_count;

static void add_culprit(const char *thread, uint32_t operation, const char *deed, code_t code)
{
    if (culprit_count == MAX_CULPRITS)
        return;
    struct culprit *culprit = &culprits[culprit_count++];
    *culprit = (struct culprit){.operation = operation, .code = code};
    snprintf(culprit->thread, sizeof culprit->thread, "%s", thread);
    snprintf(culprit->deed, sizeof culprit->deed, "%s", deed);
}

void culprits_add_thread(const char *thread, const char *deed, code_t code)
{
    add_culprit(thread, 0, deed, code);
}

void culprits_add_operation(uint32_t operation, const char *deed, code_t code)
{
    add_culprit("", operation, deed, code);
}
