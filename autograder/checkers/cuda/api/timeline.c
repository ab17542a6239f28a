/* What streams.h tells a test of the modelled time. */
#include "checkers/core/blocks.h"
#include "checkers/cuda/pictures/history.h"
#include "queues.h"

enum {
    BAR_LENGTH = 72
};

static uint32_t first_counted = 1;
static double reset_time;

void streams_reset(struct stream_costs given)
{
    queues_await_all("streams_reset", CALLER);
    operations.costs = given;
    operations.has_costs = true;
    first_counted = operations.count + 1;
    reset_time = operations.host.time;
    blocks_reset_peak();
    operations.host_accesses = 0;
}

struct stream_counts streams_counts(void)
{
    struct stream_counts counts = {.most_device_bytes = blocks_peak(),
                                   .host_accesses = operations.host_accesses};
    for (uint32_t number = first_counted; number <= operations.count; number++) {
        const struct operation *operation = &operations.list[number];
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
    for (uint32_t number = first_counted; number <= operations.count; number++) {
        const struct operation *operation = &operations.list[number];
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
    history.is_quoted = true;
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

const char *streams_pageable(void)
{
    static struct text text;
    text_free(&text);
    for (uint32_t number = first_counted; number <= operations.count && !text.bytes; number++)
        if (operations.list[number].pageable)
            text_add(&text, operation_describe(&operations.list[number]));
    return fault_show(&text);
}
