/* Which objects share a cache line. layout.h says what each function must do. */
#include "layout.h"

size_t lines_touched(uintptr_t address, size_t size)
{
    /* TODO(task 1): find the lines of the first byte and of the last. */
    (void)address, (void)size;
    return 0;
}

bool share_a_line(uintptr_t first, size_t first_size, uintptr_t second, size_t second_size)
{
    /* TODO(task 1): compare the lines that each object touches. */
    (void)first, (void)first_size, (void)second, (void)second_size;
    return false;
}

bool records_share(uintptr_t start, size_t size, size_t stride, size_t count)
{
    /* TODO(task 1): which pairs of records need a look? */
    (void)start, (void)size, (void)stride, (void)count;
    return false;
}

size_t safe_stride(size_t size, size_t alignment)
{
    /* TODO(task 1): work out the unluckiest start, or search with records_share. */
    (void)size, (void)alignment;
    return 0;
}
