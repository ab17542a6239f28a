/* Which objects share a cache line. */
#include "layout.h"

static uintptr_t first_line(uintptr_t address)
{
    return address / LINE_BYTES;
}

/* address + size is one past the object, and may already be in the next line. */
static uintptr_t last_line(uintptr_t address, size_t size)
{
    return (address + size - 1) / LINE_BYTES;
}

size_t lines_touched(uintptr_t address, size_t size)
{
    return size == 0 ? 0 : last_line(address, size) - first_line(address) + 1;
}

bool share_a_line(uintptr_t first, size_t first_size, uintptr_t second, size_t second_size)
{
    if (first_size == 0 || second_size == 0)
        return false;
    return first_line(first) <= last_line(second, second_size) &&
           first_line(second) <= last_line(first, first_size);
}

bool records_share(uintptr_t start, size_t size, size_t stride, size_t count)
{
    /* If two records share a line, so do all between them: neighbours are enough. But each pair
     * falls differently across the lines, so the first pair is not. */
    for (size_t i = 1; i < count; i++)
        if (share_a_line(start + (i - 1) * stride, size, start + i * stride, size))
            return true;
    return false;
}

size_t safe_stride(size_t size, size_t alignment)
{
    /* Cut a record into pieces of `alignment` bytes. At worst its last piece opens a line, and the
     * next record must leave the whole of that line alone. */
    const size_t last_piece = (size - 1) / alignment * alignment;
    return last_piece + LINE_BYTES;
}
