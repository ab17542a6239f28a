/* The modelled time of copies and launches, and their names. */
#include "operations.h"

#include <string.h>

struct span {
    double start;
    double end;
};

struct operations operations = {.costs.kernel_byte = 1};

double bookings_add(struct bookings *bookings, double ready, double length)
{
    const size_t count = bookings->count++;
    struct span *spans = bookings->spans = array_grow(bookings->spans, count, sizeof *spans);
    size_t place = count;
    while (place > 0 && spans[place - 1].end > ready)
        place--;
    for (; place < count && spans[place].start < ready + length; place++)
        ready = spans[place].end;
    memmove(spans + place + 1, spans + place, (count - place) * sizeof *spans);
    spans[place] = (struct span){ready, ready + length};
    return ready;
}

double operation_length(const struct operation *operation, struct stream_costs costs)
{
    const double each =
        operation->engine == ENGINE_KERNELS ? costs.kernel_byte : 1 + operation->pageable;
    return costs.call + each * (double)operation->bytes;
}

void operation_schedule(struct operation *operation, double ready)
{
    static struct bookings engines[ENGINE_COUNT];
    const double length = operation_length(operation, operations.costs);
    operation->start = bookings_add(&engines[operation->engine], ready, length);
    operation->end = operation->start + length;
}

const char *operation_describe(const struct operation *operation)
{
    const char *stream = operation->stream > 0 ? phrase_format(", in stream %u", operation->stream)
                         : operations.streams > 0 ? ", in the default stream"
                                                  : "";
    return phrase_format("%s at %s%s", operation->what, mark_place(operation->code), stream);
}
