/* Line arithmetic. records_share looks at neighbours until their offsets repeat, and safe_stride
 * searches with it. */
#include "layout.h"

size_t lines_touched(uintptr_t address, size_t size)
{
    if (size == 0)
        return 0;
    return (address + size - 1) / LINE_BYTES - address / LINE_BYTES + 1;
}

bool share_a_line(uintptr_t first, size_t first_size, uintptr_t second, size_t second_size)
{
    if (first_size == 0 || second_size == 0)
        return false;
    uintptr_t a = first / LINE_BYTES, b = second / LINE_BYTES;
    return a < b + lines_touched(second, second_size) && b < a + lines_touched(first, first_size);
}

bool records_share(uintptr_t start, size_t size, size_t stride, size_t count)
{
    for (size_t i = 1; i < count && i <= LINE_BYTES; i++)
        if (share_a_line(start + (i - 1) * stride, size, start + i * stride, size))
            return true;
    return false;
}

size_t safe_stride(size_t size, size_t alignment)
{
    for (size_t stride = (size + alignment - 1) / alignment * alignment;; stride += alignment) {
        bool shared = false;
        for (size_t start = 0; start < LINE_BYTES; start += alignment)
            shared |= records_share(start, size, stride, 2);
        if (!shared)
            return stride;
    }
}
