/* Makes and frees regions. Each allocation is a mapping of its own, between margins that nothing
 * else can occupy. */
#include "regions.h"

#include "checkers/cuda/kernels.h"
#include "describe.h"
#include "hazards.h"

#include <string.h>
#include <sys/mman.h>

enum {
    MIB = 1 << 20,
    FREED_KEPT = 64
};

static size_t bytes_allocated;

/* The latest to be freed keep their addresses, so that a late use is recognised. */
static struct region *freed[FREED_KEPT];
static size_t freed_count;

size_t regions_bytes_allocated(void)
{
    return bytes_allocated;
}

static struct region *add(struct block block, enum labkit_space space, const char *name)
{
    struct region *region = resize_array(NULL, 1, sizeof *region);
    *region = (struct region){block, space, name, .written = reserve_memory(block.size + 1)};
    /* The host writes to these unseen, and variables other than shared ones start as zero. */
    if (space != LABKIT_SHARED && (space != LABKIT_GLOBAL || region_is_variable(region)))
        memset(region->written, 1, block.size);
    blocks_add(&region->block);
    return region;
}

struct region *regions_add_variable(enum labkit_space space, uintptr_t start, size_t bytes,
                                    size_t margin, const char *name)
{
    return add((struct block){start, bytes, .before = margin, .after = margin}, space, name);
}

/* The peak is that of the device's memory, so pinned memory is not charged. */
struct region *regions_allocate(enum labkit_space space, size_t bytes, code_t code)
{
    if (bytes > MAX_BYTES_ALLOCATED - bytes_allocated)
        RAISE_AT(FINDING_LIMIT, code,
                 "This allocation of %zu bytes takes the total past the checker's %zu MiB:", bytes,
                 MAX_BYTES_ALLOCATED / MIB);
    bytes_allocated += bytes;
    const size_t margin = (bytes / MIB + 4) * MIB;
    const struct block block = {.start = (uintptr_t)reserve_memory(bytes + 2 * margin) + margin,
                                .size = bytes,
                                .before = margin,
                                .after = margin,
                                .charged = space == LABKIT_PINNED ? 0 : bytes,
                                .can_leak = true,
                                .made_at.address = code};
    return add(block, space, NULL);
}

/* The structure itself stays, since accesses.c may still point at it. */
static void forget(struct block *block)
{
    blocks_remove(block);
    munmap((void *)(block->start - block->before), block->before + block->size + block->after);
}

void regions_free(struct region *region, code_t code)
{
    blocks_free(&region->block, (struct site){code, 0});
    bytes_allocated -= region->block.size;
    races_forget(region);
    hazards_forget(region);
    munmap(region->written, region->block.size + 1);
    madvise((void *)region->block.start, region->block.size, MADV_DONTNEED);

    struct region **slot = &freed[freed_count++ % FREED_KEPT];
    if (*slot)
        forget(&(*slot)->block);
    *slot = region;
}

const char *region_name(const struct region *region)
{
    return region->name
               ? region->name
               : phrase_format("the memory from %s", mark_place(region->block.made_at.address));
}

void kernels_name(const void *allocation, const char *name)
{
    struct region *region = regions_find((uintptr_t)allocation);
    if (region)
        region->name = name;
}

const char *kernels_leak(void)
{
    static struct text place;
    text_free(&place);
    if (blocks_first_leak())
        text_add(&place, mark_site(*blocks_first_leak()));
    return fault_show(&place);
}
