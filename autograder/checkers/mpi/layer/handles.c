/* Makes and reads handles, and lists the live ones. */
#include "handles.h"

#include <string.h>

enum {
    NUMBER_BITS = 0xffffff
};

static struct live_handle *live;
static size_t live_count;

/* All of the kit's targets put the low bytes first. */
static uint64_t value_of(const void *handle, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, handle, size);
    return value;
}

void handle_make(void *handle, size_t size, enum handle_kind kind, int number)
{
    const uint64_t value = (uint64_t)kind + (uint64_t)number;
    memcpy(handle, &value, size);
}

int handle_number(const void *handle, size_t size, enum handle_kind kind)
{
    const uint64_t value = value_of(handle, size);
    return (value & ~(uint64_t)NUMBER_BITS) == kind ? (int)(value & NUMBER_BITS) : -1;
}

void handles_add(const char *what, const void *handle, size_t size)
{
    live = array_grow(live, live_count, sizeof *live);
    live[live_count++] =
        (struct live_handle){what, value_of(handle, size), size, self.call.site, self.section};
}

void handles_remove(const void *handle, size_t size)
{
    for (size_t i = live_count; i-- > 0;) {
        if (live[i].value == value_of(handle, size)) {
            memmove(&live[i], &live[i + 1], (--live_count - i) * sizeof *live);
            return;
        }
    }
}

const struct live_handle *handles_live(size_t index)
{
    return index < live_count ? &live[index] : NULL;
}
