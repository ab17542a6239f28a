/* Ends a schedule with a fault. */
#include "fault.h"

#include "lib/crashes.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MARKS_KEPT = 32,
    MAX_MARK_LENGTH = 40
};

__attribute__((format(printf, 1, 0))) static void say_list(const char *format, va_list values)
{
    char *text = model.record->text;
    const size_t length = strlen(text);
    vsnprintf(text + length, MAX_FAULT_LENGTH - length, format, values);
}

void fault_say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_list(format, values);
    va_end(values);
}

static const char *mark(char kind, struct site site)
{
    static char marks[MARKS_KEPT][MAX_MARK_LENGTH];
    static unsigned count;
    char *text = marks[count++ % MARKS_KEPT];
    snprintf(text, MAX_MARK_LENGTH, "%c%" PRIxPTR " %" PRIxPTR "%c", kind, site.address,
             site.caller, MARK_END);
    return text;
}

const char *fault_place(struct site site)
{
    return mark(MARK_PLACE, site);
}

const char *fault_source(struct site site)
{
    return mark(MARK_SOURCE, site);
}

void fault_say_thread(const struct thread *thread, const char *verb, struct site site,
                      const char *rest)
{
    int width = (int)strlen(thread_name(thread));
    for (uint32_t i = 1; i < model.thread_count; i++)
        if ((int)strlen(model.record->names[i]) > width)
            width = (int)strlen(model.record->names[i]);
    fault_say("  %-*s  %s", width, thread_name(thread), verb);
    if (site.address == 0)
        fault_say("%s\n", rest);
    else
        fault_say(" at %s%s\n  %*s    %s\n", fault_place(site), rest, width, "",
                  fault_source(site));
}

void fault_end(enum fault_kind kind, uint64_t signature)
{
    model.record->fault = kind;
    model.record->signature = signature;
    if (model.plan.stop_at_fault)
        abort();
    model_finish();
}

void fault_raise(enum fault_kind kind, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_list(format, values);
    va_end(values);
    fault_end(kind, (uintptr_t)format);
}

void fault_misuse(const char *format, ...)
{
    const struct thread *self = model.self;
    fault_say("Misuse: %s calls %s at %s,\n", thread_name(self), self->call,
              fault_place(self->site));
    va_list values;
    va_start(values, format);
    say_list(format, values);
    va_end(values);
    fault_say("\n    %s\n", fault_source(self->site));
    fault_end(FAULT_MISUSE, (uintptr_t)format + self->site.address);
}

static void on_crash(int number)
{
    struct record *record = model.record;
    record->crash_frame_count = (uint32_t)crashes_trace(record->crash_frames, MAX_CRASH_FRAMES);
    record->text[0] = '\0';
    fault_say("%s", model.self ? thread_name(model.self) : "the program");
    record->fault = FAULT_CRASH;
    record->signature = (uint64_t)number;
    model_close_record();
    _exit(0);
}

void fault_watch_crashes(void)
{
    crashes_catch(on_crash);
}
