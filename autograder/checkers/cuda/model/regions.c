/* The list of regions. Each allocation is a mapping of its own, between margins that nothing else
 * can occupy. */
#include "regions.h"

#include "checkers/cuda/kernels.h"
#include "fault.h"
#include "hazards.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MIB = 1 << 20,
    FREED_KEPT = 64
};

static struct region **regions;
static size_t count;
static size_t bytes_allocated;
static size_t on_device;
static size_t most_on_device;

/* The latest to be freed keep their addresses, so that a late use is recognised. */
static struct region *freed[FREED_KEPT];
static size_t freed_count;

/* How many regions begin, margin included, at or before the address. */
static size_t rank(uintptr_t address)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (regions[middle]->start - regions[middle]->margin <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct region *regions_find(uintptr_t address)
{
    const size_t place = rank(address);
    struct region *region = place > 0 ? regions[place - 1] : NULL;
    return region && address < region->start + region->bytes + region->margin ? region : NULL;
}

struct region *regions_at(size_t index)
{
    return index < count ? regions[index] : NULL;
}

size_t regions_bytes_allocated(void)
{
    return bytes_allocated;
}

size_t regions_most_on_device(void)
{
    return most_on_device;
}

void regions_forget_most(void)
{
    most_on_device = on_device;
}

void *regions_map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        err(2, "the cuda checker cannot get %zu bytes of memory", bytes);
    return memory;
}

static struct region *add(struct region region)
{
    region.written = regions_map(region.bytes + 1);
    /* The host writes to these unseen, and variables other than shared ones start as zero. */
    if (region.space != LABKIT_SHARED && (region.space != LABKIT_GLOBAL || !region.allocated_at))
        memset(region.written, 1, region.bytes);

    const size_t place = rank(region.start - region.margin);
    regions = resize_array(regions, count + 1, sizeof(void *));
    memmove(regions + place + 1, regions + place, (count++ - place) * sizeof(void *));
    regions[place] = resize_array(NULL, 1, sizeof region);
    *regions[place] = region;
    return regions[place];
}

struct region *regions_add_variable(enum labkit_space space, uintptr_t start, size_t bytes,
                                    size_t margin, const char *name)
{
    return add((struct region){
        .start = start, .bytes = bytes, .margin = margin, .space = space, .name = name});
}

struct region *regions_allocate(enum labkit_space space, size_t bytes, code_t code)
{
    if (bytes > MAX_BYTES_ALLOCATED - bytes_allocated) {
        struct text text = {0};
        text_printf(&text,
                    "This allocation of %zu bytes takes the total past the checker's %zu MiB:\n",
                    bytes, MAX_BYTES_ALLOCATED / MIB);
        fault_add_line(&text, code);
        fault_beyond_model(&text);
    }
    bytes_allocated += bytes;
    on_device += space == LABKIT_PINNED ? 0 : bytes;
    most_on_device = on_device > most_on_device ? on_device : most_on_device;
    const size_t margin = (bytes / MIB + 4) * MIB;
    char *start = (char *)regions_map(bytes + 2 * margin) + margin;
    return add((struct region){.start = (uintptr_t)start,
                               .bytes = bytes,
                               .margin = margin,
                               .space = space,
                               .allocated_at = code});
}

/* The structure itself stays, since accesses.c may still point at it. */
static void forget(const struct region *region)
{
    const size_t place = rank(region->start) - 1;
    memmove(regions + place, regions + place + 1, (--count - place) * sizeof(void *));
    munmap((void *)(region->start - region->margin), region->bytes + 2 * region->margin);
}

void regions_free(struct region *region, code_t code)
{
    region->freed_at = code;
    bytes_allocated -= region->bytes;
    on_device -= region->space == LABKIT_PINNED ? 0 : region->bytes;
    races_forget(region);
    hazards_forget(region);
    munmap(region->written, region->bytes + 1);
    madvise((void *)region->start, region->bytes, MADV_DONTNEED);

    struct region **slot = &freed[freed_count++ % FREED_KEPT];
    if (*slot)
        forget(*slot);
    *slot = region;
}

void region_add_name(struct text *text, const struct region *region)
{
    if (region->name) {
        text_add(text, region->name);
    } else {
        text_add(text, "the memory from ");
        fault_add_place(text, region->allocated_at);
    }
}

void kernels_name(const void *allocation, const char *name)
{
    struct region *region = regions_find((uintptr_t)allocation);
    if (region)
        region->name = name;
}

const char *kernels_leak(void)
{
    /* Addresses differ from run to run, so the earliest line is named. */
    code_t earliest = 0;
    for (size_t i = 0; i < count; i++) {
        const code_t code = regions[i]->allocated_at;
        if (code && !regions[i]->freed_at && (!earliest || code < earliest))
            earliest = code;
    }
    static struct text place;
    text_free(&place);
    if (earliest)
        fault_add_place(&place, earliest);
    return place.bytes;
}
