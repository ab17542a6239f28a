/* Which objects share a cache line, found by walking and searching rather than by formula. */
#include "layout.h"

size_t lines_touched(uintptr_t address, size_t size)
{
    return size ? (address % LINE_BYTES + size + LINE_BYTES - 1) / LINE_BYTES : 0;
}

bool share_a_line(uintptr_t first, size_t first_size, uintptr_t second, size_t second_size)
{
    for (size_t i = 0; i < lines_touched(first, first_size); i++)
        for (size_t j = 0; j < lines_touched(second, second_size); j++)
            if (first / LINE_BYTES + i == second / LINE_BYTES + j)
                return true;
    return false;
}

bool records_share(uintptr_t start, size_t size, size_t stride, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (share_a_line(start + i * stride, size, start + j * stride, size))
                return true;
    return false;
}

size_t safe_stride(size_t size, size_t alignment)
{
    for (size_t stride = alignment;; stride += alignment) {
        bool safe = stride >= size;
        for (uintptr_t start = 0; safe && start < LINE_BYTES; start += alignment)
            safe = !records_share(start, size, stride, 2);
        if (safe)
            return stride;
    }
}
