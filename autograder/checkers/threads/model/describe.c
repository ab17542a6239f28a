/* Describes a thread in a fault. */
#include "describe.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *describe_thread(const struct thread *thread, const char *verb, struct site site,
                            const char *rest)
{
    int width = (int)strlen(thread_name(thread));
    for (uint32_t i = 1; i < model.thread_count; i++)
        if ((int)strlen(model.record->names[i]) > width)
            width = (int)strlen(model.record->names[i]);
    if (site.address == 0)
        return phrase_format("  %-*s  %s%s\n", width, thread_name(thread), verb, rest);
    return phrase_format("  %-*s  %s at %s%s\n  %*s    %s\n", width, thread_name(thread), verb,
                         mark_site(site), rest, width, "", mark_source(site.address));
}

void raise_misuse(const char *format, ...)
{
    const struct thread *self = model.self;
    char rest[MAX_FAULT_LENGTH];
    va_list values;
    va_start(values, format);
    vsnprintf(rest, sizeof rest, format, values);
    va_end(values);
    fault_raise_as(FINDING_MISUSE, (uintptr_t)format + self->site.address,
                   "Misuse: %s calls %s at %s,\n%s\n    %s\n", thread_name(self), self->call,
                   mark_site(self->site), rest, mark_source(self->site.address));
}
