/* Overruns, use after free, and host and device pointers mixed up. */
#include "detectors.h"

#include "checkers/core/checked_code.h"
#include "checkers/core/sanitizer/sanitizer.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    NEAR_NULL = 1 << 22,
    JUST_PAST = 256
};

/* The first object is the program itself. */
static int is_in_constants(struct dl_phdr_info *program, size_t size, void *address)
{
    (void)size;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if ((segment->p_type == PT_LOAD || segment->p_type == PT_GNU_RELRO) &&
            !(segment->p_flags & PF_W) &&
            (uintptr_t)address - program->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            return 1;
    }
    return 2;
}

static bool is_constant(uintptr_t address)
{
    const struct triple *const indices[] = {&threadIdx, &blockIdx, &blockDim, &gridDim};
    for (size_t i = 0; i < sizeof indices / sizeof(void *); i++)
        if (address - (uintptr_t)indices[i] < sizeof(struct triple))
            return true;
    return dl_iterate_phdr(is_in_constants, (void *)address) == 1;
}

static bool is_mapped(uintptr_t address)
{
    const uintptr_t page = (uintptr_t)getpagesize();
    unsigned char resident;
    return mincore((void *)(address / page * page), 1, &resident) == 0;
}

static const char *describe_element(const struct region *region, uintptr_t address, size_t size)
{
    const struct block *block = &region->block;
    const long offset = (long)(address - block->start);
    const char *element = offset % (long)size == 0
                              ? phrase_format("element %ld", offset / (long)size)
                              : phrase_format("%zu bytes at byte %ld", size, offset);
    if (block_is_freed(block))
        return phrase_format("%s of %s, which was freed at %s", element, region_name(region),
                             mark_site(block->freed_at));
    return phrase_format("%s of %s, which has room for %zu (%zu bytes)", element,
                         region_name(region), block->size / size, block->size);
}

static const char *heading_for(const struct region *region)
{
    return block_is_freed(&region->block) ? "Freed memory" : "Out of bounds";
}

static bool is_in_any_stack(uintptr_t address)
{
    for (size_t i = 0; i < gpu.fibers_made; i++)
        if (fiber_owns(&gpu.fibers[i], address))
            return true;
    return false;
}

static bool is_in_use(const struct region *region)
{
    return region->used_in_launch == gpu.first_serial ||
           region->read_in_launch == gpu.first_serial ||
           region->written_in_launch == gpu.first_serial;
}

void invalid_pointer_in_kernel(const struct region *meant, uintptr_t address, size_t size,
                               bool stores, code_t code)
{
    const struct region *near = regions_find(address);
    if (!near && !stores && is_constant(address))
        return;

    if (!blocks_find(address, 0)) /* It may be just past a variable that has no margins. */
        sanitizer_check((const void *)address, size, stores, caller_at(code));

    /* A large enough error lands in the margin of some other region, or in none. */
    const bool dynamic = address + JUST_PAST - dynamic_shared->block.start < MAX_SHARED_BYTES;
    const struct region *region = dynamic ? dynamic_shared : near;
    if (meant && is_in_use(meant) &&
        (region_is_variable(meant) ? !region || region_is_variable(region)
                                   : !region && !is_mapped(address)))
        region = meant;

    const char *target = "far outside every allocation";
    struct text advice = {0};
    if (region) {
        target = describe_element(region, address, size);
        text_add(&advice, region == dynamic_shared
                              ? "Its size, in bytes, is the third value between <<< and >>>.\n"
                              : "");
    } else if (address >> 32 == UNSET_WORD >> 32) {
        target = "through a pointer that was never set";
    } else if (address < NEAR_NULL) {
        target = "through a null pointer";
    } else if (is_in_any_stack(address)) {
        target = "another thread's local variable";
    } else if (is_mapped(address)) {
        target = "the host's memory";
        text_add(&advice, "A kernel needs a pointer from cudaMalloc, and the data copied there.\n");
    } else {
        text_add(&advice, "Is a pointer unset, or has an index gone negative or overflowed?\n");
    }
    fault_raise(FINDING_MEMORY, "%s. Here %s %s %s:\n%s%s",
                region ? heading_for(region) : "Bad pointer", describe_running(),
                stores ? "writes" : "reads", target, mark_line(code), text_string(&advice));
}

void invalid_pointer_on_host(const struct region *region, uintptr_t address, size_t size,
                             bool stores, code_t code)
{
    const char *verb = stores ? "writes" : "reads";
    if (region_is_host_accessible(region))
        RAISE_AT(FINDING_MEMORY, code, "%s. The host %s %s:", heading_for(region), verb,
                 describe_element(region, address, size));
    fault_raise(FINDING_MEMORY,
                "Device pointer on the host. The host %s %s:\n%s"
                "That memory is on the GPU. The host reaches it only by %s.\n",
                verb, region_name(region), mark_line(code),
                region_is_variable(region) ? "cudaMemcpyToSymbol and cudaMemcpyFromSymbol"
                                           : "cudaMemcpy");
}
