/* Which objects share a cache line. Addresses are plain numbers here, and nothing is stored at
 * them. They may need more than 32 bits, but no object runs past the largest address. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every line starts at a multiple of this. */
enum {
    LINE_BYTES = 64
};

/* How many lines hold some of the size bytes that start at address. 0 if size is 0. */
size_t lines_touched(uintptr_t address, size_t size);

/* Whether some line holds a byte of each of two objects. They may come in either order, and may
 * overlap. An object of size 0 shares nothing. */
bool share_a_line(uintptr_t first, size_t first_size, uintptr_t second, size_t second_size);

/* Whether any two of count records share a line. Record i is the size bytes at start + i * stride,
 * where 1 <= size <= stride. Nobody uses the padding between records. count may be 0 or 1. */
bool records_share(uintptr_t start, size_t size, size_t stride, size_t count);

/* The smallest stride that keeps any number of records of this size (at least 1) off each other's
 * lines, when all you know of start is that it is a multiple of alignment. The stride must be a
 * multiple of alignment too. alignment is a power of two, from 1 to LINE_BYTES. */
size_t safe_stride(size_t size, size_t alignment);

#endif
