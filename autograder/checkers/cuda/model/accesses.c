/* Where each access goes, and whether it may. */
#include "accesses.h"

#include "describe.h"
#include "engines.h"
#include "hazards.h"
#include "lanes.h"
#include "order.h"
#include "shared.h"
#include "strays.h"
#include "undefined.h"

#include <string.h>

enum {
    RECENT_SITES = 1024
};

/* The region that each piece of code used last. It is usually the next one too. */
static struct recent {
    code_t code;
    struct region *region;
} recent_regions[RECENT_SITES];

static void check_on_host(uintptr_t address, size_t size, enum access access, code_t code)
{
    struct region *region = regions_find(address);
    if (!region || (region_is_variable(region) && !block_holds(&region->block, address, 1)))
        return;
    const bool reachable = region->space == LABKIT_MANAGED || region->space == LABKIT_PINNED;
    if (!reachable || !block_holds(&region->block, address, size))
        strays_on_host(region, address, size, access_is_store(access), code);
    hazards_access(region, address, size, access, code);
}

static void read_unwritten(struct region *region, uintptr_t address, size_t size,
                           enum access access, code_t code)
{
    unsigned char *written = region->written + (address - region->block.start);
    /* An exchange may be meant only as a store. */
    const bool may_discard = region->space == LABKIT_SHARED || access == ACCESS_SWAP;
    if (!may_discard && memchr(written, 1, size))
        return; /* A struct's padding, most likely. */
    if (!may_discard || undefined_is_first()) {
        const char *what = phrase_format("%s reads element %zu of %s, which nothing has written:\n",
                                         describe_running(), (address - region->block.start) / size,
                                         region_name(region));
        if (!may_discard)
            fault_raise(FINDING_MEMORY,
                        "Uninitialised memory. Here %s%scudaMalloc does not clear memory. Is a "
                        "cudaMemcpy or cudaMemset missing, or too short?\n",
                        what, mark_line(code));
        undefined_begin(what, code);
    }
    const labkit_bits value = undefined_value();
    for (size_t i = 0; i < size; i++)
        if (!written[i])
            ((unsigned char *)address)[i] = (unsigned char)(value >> (address + i) % 4 * 8);
    memset(written, 1, size);
}

/* NULL for memory that every thread may read and none can write, such as a string literal. */
static struct region *region_for(uintptr_t address, size_t size, bool stores, code_t code)
{
    struct recent *recent = &recent_regions[code % RECENT_SITES];
    if (recent->region && block_holds(&recent->region->block, address, size))
        return recent->region;
    struct region *region = regions_find(address);
    if (region && block_holds(&region->block, address, size)) {
        *recent = (struct recent){code, region};
        return region;
    }
    if (!region && !stores && strays_is_constant(address))
        return NULL;
    const struct region *meant = recent->code == code ? recent->region : NULL;
    strays_in_kernel(region, meant, address, size, stores, code);
}

static void record(const struct region *region, uintptr_t address, size_t size, enum access access,
                   code_t code)
{
    const bool stores = access_is_store(access);
    if (access_is_atomic(access)) {
        lane_record(EVENT_ATOMIC, code, address, size);
    } else if (region->space == LABKIT_SHARED) {
        lane_record(stores ? EVENT_SHARED_STORE : EVENT_SHARED_LOAD, code, address, size);
    } else {
        lane_record(stores ? EVENT_STORE : EVENT_LOAD, code, address, size);
        gpu.lane->accesses++;
    }
}

static void check_in_kernel(uintptr_t address, size_t size, enum access access, code_t code)
{
    const bool stores = access_is_store(access) || access_is_atomic(access);
    if (access == ACCESS_VOLATILE_READ)
        lane_poll(code, address);
    else if (!access_is_atomic(access))
        gpu.lane->polled = 0;
    if (access_is_store(access))
        gpu.steps_at_store = gpu.steps;
    struct region *region = region_for(address, size, stores, code);
    if (region && region->space == LABKIT_CONSTANT && stores)
        RAISE_AT(FINDING_MISUSE, code, "A kernel writes to %s, which is __constant__.",
                 region->name);
    if (region && region->space == LABKIT_CONSTANT)
        hazards_access(region, address, size, access, code);
    if (!region || region->space == LABKIT_CONSTANT)
        return;

    if (region->space == LABKIT_SHARED) {
        shared_use(region);
        if (access == ACCESS_VOLATILE_WRITE && !order_has_fenced())
            access = ACCESS_WRITE;
    } else {
        *(stores ? &region->written_in_launch : &region->read_in_launch) = gpu.first_serial;
        hazards_access(region, address, size, access, code);
        if (region->space != LABKIT_GLOBAL)
            engines_note_host_access();
    }
    races_access(region, address, size, access, code);
    unsigned char *written = region->written + (address - region->block.start);
    if (access_is_store(access))
        memset(written, 1, size);
    else if (memchr(written, 0, size))
        read_unwritten(region, address, size, access, code);
    record(region, address, size, access, code);
}

void accesses_check(const volatile void *pointer, size_t size, enum access access, code_t code)
{
    const uintptr_t address = (uintptr_t)pointer;
    if (size == 0)
        return;
    if (!gpu.launch)
        check_on_host(address, size, access, code);
    else if (gpu.lane && !lane_owns(gpu.lane, address))
        check_in_kernel(address, size, access, code);
}
