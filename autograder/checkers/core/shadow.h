/* Shadow memory, in AddressSanitizer's layout: one byte for every 8 of the program's. 0 means that
 * all 8 may be used, 1 to 7 that only so many may, and a negative value that none may. The checked
 * code writes the shadow of its own stack frames, so every stack must be covered first. */
#ifndef LABKIT_SHADOW_H
#define LABKIT_SHADOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* checker.mk gives the compiler the same offset. */
#define SHADOW_OFFSET ((uintptr_t)0xf00000000)

enum {
    GRANULE_BYTES = 8,
    SHADOW_REGION_BITS = 27
};

/* Why 8 bytes may not be used. The compilers choose the values for stacks. */
enum poison {
    POISON_NONE = 0,
    POISON_FRAME_START = 0xf1,
    POISON_FRAME_GAP = 0xf2,
    POISON_FRAME_END = 0xf3,
    POISON_BEFORE_ALLOCA = 0xca,
    POISON_AFTER_ALLOCA = 0xcb,
    POISON_GLOBAL = 0xf9,
    POISON_HEAP = 0xfa
};

/* Shadow is mapped only for the regions that need it, which any limit on addresses allows. */
extern bool *shadow_regions;
extern size_t shadow_region_count; /* 0 until the first is. */

static inline int8_t *shadow_of(uintptr_t address)
{
    return (int8_t *)(address / GRANULE_BYTES + SHADOW_OFFSET);
}

static inline int8_t shadow_read(uintptr_t address)
{
    const uintptr_t region = address >> SHADOW_REGION_BITS;
    if (region >= shadow_region_count || !shadow_regions[region])
        return 0;
    return *shadow_of(address);
}

static inline bool shadow_forbids(uintptr_t address)
{
    const int8_t usable = shadow_read(address);
    return usable != 0 && (int8_t)(address % GRANULE_BYTES) >= usable;
}

/* Maps the shadow of these bytes, if it is not there yet. Exits 2 if the machine refuses. */
void shadow_cover(uintptr_t start, size_t size);

/* Covers the bytes from start up to end, which is a multiple of 8, and forbids them. */
void shadow_poison(uintptr_t start, uintptr_t end, enum poison poison);

/* Allows covered bytes again, in whole granules. */
void shadow_clear(uintptr_t start, uintptr_t end);

/* The offset of the first byte that is forbidden, or `size` if none is. */
size_t shadow_find_poison(uintptr_t start, size_t size);

#endif
