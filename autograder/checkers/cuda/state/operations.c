/* The modelled time of copies and launches, and their names. */
#include "operations.h"

#include <string.h>

struct span {
    double start;
    double end;
};

/* Each engine's busy spans, in order of time. */
static struct {
    struct span *spans;
    size_t count;
} engines[ENGINE_COUNT];

struct operations operations = {.costs.kernel_byte = 1};

void operation_schedule(struct operation *operation, double ready)
{
    const double each = operation->engine == ENGINE_KERNELS ? operations.costs.kernel_byte
                                                            : 1 + operation->pageable;
    const double length = operations.costs.call + each * (double)operation->bytes;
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

const char *operation_describe(const struct operation *operation)
{
    const char *stream = operation->stream > 0 ? phrase_format(", in stream %u", operation->stream)
                         : operations.streams > 0 ? ", in the default stream"
                                                  : "";
    return phrase_format("%s at %s%s", operation->what, mark_place(operation->code), stream);
}
