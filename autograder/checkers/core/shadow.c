/* Mapping and marking shadow memory. */
#include "shadow.h"

#include "reserve.h"

#include <err.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAX_REGIONS = 1 << (48 - SHADOW_REGION_BITS),
    REGION_SHADOW_BYTES = (1 << SHADOW_REGION_BITS) / GRANULE_BYTES
};

bool *shadow_regions;
size_t shadow_region_count;

static void map_region(uintptr_t region)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    void *wanted = shadow_of(region << SHADOW_REGION_BITS);
    pthread_mutex_lock(&lock);
    if (!shadow_regions[region]) {
        if (mmap(wanted, REGION_SHADOW_BYTES, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != wanted)
            err(2, "the checker cannot map its shadow memory");
        madvise(wanted, REGION_SHADOW_BYTES, MADV_NOHUGEPAGE);
        __atomic_store_n(&shadow_regions[region], true, __ATOMIC_RELEASE);
    }
    pthread_mutex_unlock(&lock);
}

/* The first call comes from a constructor, before there are threads or schedules. */
void shadow_cover(uintptr_t start, size_t size)
{
    if (!shadow_regions) {
        shadow_regions = reserve_memory(MAX_REGIONS * sizeof *shadow_regions);
        shadow_region_count = MAX_REGIONS;
    }
    for (uintptr_t region = start >> SHADOW_REGION_BITS;
         region <= (start + size) >> SHADOW_REGION_BITS; region++)
        if (!__atomic_load_n(&shadow_regions[region], __ATOMIC_ACQUIRE))
            map_region(region);
}

void shadow_poison(uintptr_t start, uintptr_t end, enum poison poison)
{
    shadow_cover(start, end - start);
    int8_t *first = shadow_of(start);
    if (start % GRANULE_BYTES != 0)
        *first++ = (int8_t)(start % GRANULE_BYTES);
    memset(first, (int)poison, (size_t)(shadow_of(end) - first));
}

void shadow_clear(uintptr_t start, uintptr_t end)
{
    if (start < end)
        memset(shadow_of(start), POISON_NONE, (size_t)(shadow_of(end) - shadow_of(start)));
}

size_t shadow_find_poison(uintptr_t start, size_t size)
{
    for (size_t offset = 0; offset < size;) {
        const uintptr_t address = start + offset;
        const uintptr_t region = address >> SHADOW_REGION_BITS;
        if (region >= shadow_region_count)
            break;
        if (shadow_forbids(address))
            return offset;
        const uintptr_t unit = !shadow_regions[region]    ? (uintptr_t)1 << SHADOW_REGION_BITS
                               : *shadow_of(address) == 0 ? GRANULE_BYTES
                                                          : 1;
        offset += unit - (address & (unit - 1));
    }
    return size;
}
