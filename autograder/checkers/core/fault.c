/* Raising a fault. */
#include "fault.h"

#include "hooks.h"
#include "lib/crashes.h"

#include <execinfo.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_NOTE_LENGTH = 256,
    MAX_CALLERS_NAMED = 6
};

void (*fault_excuse)(void);
static const char *(*name_running)(void);
static struct text shown_marked;
static struct finding shown;
static char notes[NOTE_COUNT][MAX_NOTE_LENGTH];

void fault_set_note(enum note note, const char *marked)
{
    snprintf(notes[note], sizeof notes[note], "%s", marked);
}

const char *fault_notes(void)
{
    return phrase_format("%s%s", notes[NOTE_FAILED_CALL], notes[NOTE_UNSET_READ]);
}

__attribute__((format(printf, 3, 0))) static _Noreturn void
raise_list(enum finding_kind kind, uint64_t signature, const char *format, va_list values)
{
    if (fault_excuse)
        fault_excuse();
    struct fault fault = {.kind = kind, .signature = signature};
    vsnprintf(fault.text, sizeof fault.text, format, values);
    const size_t length = strlen(fault.text);
    const char *more = fault_notes();
    if (*more)
        snprintf(fault.text + length, sizeof fault.text - length, "%s%s",
                 text_ends_with(fault.text, "\n") ? "" : "\n", more);
    fault_deliver(&fault);
}

void fault_raise(enum finding_kind kind, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    raise_list(kind, (uintptr_t)format, format, values);
}

void fault_raise_as(enum finding_kind kind, uint64_t signature, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    raise_list(kind, signature, format, values);
}

/* Not all that this calls is safe in a handler, but the process is past saving. */
static void on_crash(int number)
{
    signal(number, SIG_DFL);
    uintptr_t frames[MAX_MARKED_FRAMES];
    const size_t count = crashes_trace(frames, MAX_MARKED_FRAMES);
    fault_raise_as(FINDING_CRASH, (uint64_t)number, CRASH_FORMAT "  %s%s", strsignal(number),
                   crashes_meaning(number), name_running(), mark_stack(frames, count));
}

void fault_name_running(const char *(*who)(void))
{
    name_running = who;
}

void fault_catch_crashes(const char *(*who)(void))
{
    fault_name_running(who);
    crashes_catch(on_crash);
}

/* The call may be in a function of a lab's header, so the lines that led to it come too. */
const char *fault_line(const void *caller)
{
    void *returns[MAX_MARKED_FRAMES];
    const int depth = backtrace(returns, MAX_MARKED_FRAMES);
    uintptr_t frames[MAX_CALLERS_NAMED] = {(uintptr_t)caller - 1};
    size_t count = 0;
    for (int i = 0; i < depth && count < MAX_CALLERS_NAMED; i++)
        if (count > 0 || returns[i] == caller)
            frames[count++] = (uintptr_t)returns[i] - 1;
    return phrase_format(" %s%s%s", name_running ? " " : "", name_running ? name_running() : "",
                         mark_stack(frames, count > 0 ? count : 1));
}

/* The compile driver has each call that the checker refuses come here. */
HOOK(void, _labkit_refuse, const char *reason, const char *advice, const void *caller)
{
    fault_raise_as(FINDING_LIMIT, (uintptr_t)caller, "This line cannot be tested. %s\n%s%s\n",
                   reason, fault_line(caller), advice);
}

const char *fault_show(struct text *text)
{
    if (text->length == 0)
        return NULL;
    text_free(&shown_marked);
    finding_free(&shown);
    shown_marked = *text;
    shown = marks_resolve((struct subject){.names_any_line = true}, FINDING_CHECK, text->bytes);
    *text = (struct text){0};
    text_add(text, shown.text.bytes);
    return text->bytes;
}

void fault_raise_check(const char *preface, const char *message, uint64_t signature)
{
    const char *quote = shown.text.length > 0 ? strstr(message, shown.text.bytes) : NULL;
    if (!quote)
        fault_raise_as(FINDING_CHECK, signature, "%s%s\n", preface, message);
    fault_raise_as(FINDING_CHECK, signature, "%s%.*s%s%s\n", preface, (int)(quote - message),
                   message, shown_marked.bytes, quote + shown.text.length);
}
