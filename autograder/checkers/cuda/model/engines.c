/* The modelled time of copies and launches. */
#include "engines.h"

#include "checkers/core/blocks.h"
#include "checkers/core/fault.h"
#include "events.h"

#include <string.h>

enum {
    BAR_LENGTH = 72
};

struct span {
    double start;
    double end;
};

/* Each engine's busy spans, in order of time. */
static struct {
    struct span *spans;
    size_t count;
} engines[ENGINE_COUNT];

static struct stream_costs costs = {0, 1};
static uint32_t first_counted = 1;
static double reset_time;
static long host_accesses;

void engines_note_host_access(void)
{
    host_accesses++;
}

void engines_schedule(struct operation *operation, double ready)
{
    const double each =
        operation->engine == ENGINE_KERNELS ? costs.kernel_byte : 1 + operation->pageable;
    const double length = costs.call + each * (double)operation->bytes;
    const size_t count = engines[operation->engine].count++;
    struct span *spans = engines[operation->engine].spans;
    if ((count & (count - 1)) == 0)
        spans = engines[operation->engine].spans =
            resize_array(spans, 2 * count + 1, sizeof *spans);
    size_t place = count;
    while (place > 0 && spans[place - 1].end > ready)
        place--;
    for (; place < count && spans[place].start < ready + length; place++)
        ready = spans[place].end;
    memmove(spans + place + 1, spans + place, (count - place) * sizeof *spans);
    spans[place] = (struct span){ready, ready + length};
    operation->start = ready;
    operation->end = ready + length;
}

void streams_reset(struct stream_costs given)
{
    queues_host_waits_for_all();
    costs = given;
    first_counted = queues_count() + 1;
    reset_time = queues_host()->time;
    blocks_reset_peak();
    host_accesses = 0;
}

struct stream_counts streams_counts(void)
{
    struct stream_counts counts = {.most_device_bytes = blocks_peak(),
                                   .host_accesses = host_accesses};
    for (uint32_t number = first_counted; number <= queues_count(); number++) {
        const struct operation *operation = queues_operation(number);
        counts.busy[operation->engine] += operation->end - operation->start;
        counts.operations[operation->engine]++;
        counts.bytes[operation->engine] += operation->bytes;
        if (operation->end - reset_time > counts.elapsed)
            counts.elapsed = operation->end - reset_time;
    }
    return counts;
}

static char mark_at(enum engine engine, double time)
{
    static const char marks[] = "D123456789abcdefghijklmnopqrstuvwxyz+";
    for (uint32_t number = first_counted; number <= queues_count(); number++) {
        const struct operation *operation = queues_operation(number);
        if (operation->engine == engine && operation->start <= time && time < operation->end)
            return marks[operation->stream < sizeof marks - 2 ? operation->stream
                                                              : sizeof marks - 2];
    }
    return '.';
}

const char *streams_picture(void)
{
    static const char *const names[ENGINE_COUNT] = {"to device", "kernels", "to host"};
    static struct text text;
    text_free(&text);
    const double elapsed = streams_counts().elapsed;
    text_add(
        &text,
        "Time runs to the right. A mark is a stream's number, D the default stream, and . idle:");
    for (enum engine engine = 0; engine < ENGINE_COUNT; engine++) {
        text_printf(&text, "\n  %-10s", names[engine]);
        for (int cell = 0; cell < BAR_LENGTH; cell++)
            text_printf(&text, "%c",
                        mark_at(engine, reset_time + elapsed * (cell + 0.5) / BAR_LENGTH));
    }
    return text.bytes;
}

const char *streams_unfinished(void)
{
    static struct text text;
    text_free(&text);
    const uint32_t number = queues_last_unfinished();
    if (number > 0)
        text_add(&text, queues_describe(number));
    return fault_show(&text);
}

const char *streams_pageable(void)
{
    static struct text text;
    text_free(&text);
    for (uint32_t number = first_counted; number <= queues_count() && !text.bytes; number++)
        if (queues_operation(number)->pageable)
            text_add(&text, queues_describe(number));
    return fault_show(&text);
}

const char *streams_leak(void)
{
    static struct text text;
    text_free(&text);
    const code_t stream = queues_live_stream();
    if (stream || events_live())
        text_printf(&text, "the %s from %s", stream ? "stream" : "event",
                    mark_place(stream ? stream : events_live()));
    return fault_show(&text);
}
