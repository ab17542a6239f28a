/* Overruns, use after free, and host and device pointers mixed up. */
#include "strays.h"

#include "fault.h"
#include "lanes.h"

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

bool strays_is_constant(uintptr_t address)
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

static void add_element(struct text *text, const struct region *region, uintptr_t address,
                        size_t size)
{
    const long offset = (long)(address - region->start);
    if (offset % (long)size == 0)
        text_printf(text, "element %ld of ", offset / (long)size);
    else
        text_printf(text, "%zu bytes at byte %ld of ", size, offset);
    region_add_name(text, region);
    if (region->freed_at) {
        text_add(text, ", which was freed at ");
        fault_add_place(text, region->freed_at);
    } else {
        text_printf(text, ", which has room for %zu (%zu bytes)", region->bytes / size,
                    region->bytes);
    }
}

static const struct region *dynamic_shared_near(uintptr_t address)
{
    const uintptr_t start = (uintptr_t)labkit_cuda_dynamic_shared;
    const struct region *region;
    for (size_t i = 0; (region = regions_at(i)); i++)
        if (region->start == start && address + 256 - start < MAX_SHARED_BYTES)
            return region;
    return NULL;
}

/* The host's variables may follow one of the device's directly, so this is only a hint. */
static void add_variable_before(struct text *text, uintptr_t address)
{
    const struct region *region;
    for (size_t i = 0; (region = regions_at(i)); i++)
        if (!region->allocated_at && address - region->start - region->bytes < JUST_PAST)
            text_printf(text, "Or has it run past the end of %s, which has %zu bytes?\n",
                        region->name, region->bytes);
}

void strays_in_kernel(const struct region *near, const struct region *meant, uintptr_t address,
                      size_t size, bool stores, code_t code)
{
    /* A large enough error lands in the margin of some other region, or in none. */
    const struct region *dynamic = dynamic_shared_near(address);
    const struct region *region = dynamic ? dynamic : near;
    if (meant && !meant->freed_at && meant->read_in_launch + meant->written_in_launch > 0 &&
        !region && !is_mapped(address))
        region = meant;
    if (meant && !region && !meant->allocated_at &&
        address - meant->start < meant->bytes + JUST_PAST)
        region = meant;

    struct text text = {0};
    const char *heading = !region            ? "Bad pointer"
                          : region->freed_at ? "Freed memory"
                                             : "Out of bounds";
    text_printf(&text, "%s. Here ", heading);
    fault_add_thread(&text, gpu.lane->number);
    text_add(&text, stores ? " writes " : " reads ");
    const char *advice = "";
    if (region) {
        add_element(&text, region, address, size);
        advice = dynamic ? "Its size, in bytes, is the third value between <<< and >>>.\n" : "";
    } else if (address < NEAR_NULL) {
        text_add(&text, "through a null pointer");
    } else if (lanes_own(address)) {
        text_add(&text, "another thread's local variable");
    } else if (is_mapped(address)) {
        text_add(&text, "the host's memory");
        advice = "A kernel needs a pointer from cudaMalloc, and the data copied there.\n";
    } else {
        text_add(&text, "far outside every allocation");
        advice = "Is a pointer unset, or has an index gone negative or overflowed?\n";
    }
    text_add(&text, ":\n");
    fault_add_line(&text, code);
    text_add(&text, advice);
    if (!region)
        add_variable_before(&text, address);
    fault(&text);
}

void strays_on_host(const struct region *region, uintptr_t address, size_t size, bool stores,
                    code_t code)
{
    const bool reachable = region->space == LABKIT_MANAGED || region->space == LABKIT_PINNED;
    struct text text = {0};
    text_printf(&text, "%s. The host %s ",
                !reachable         ? "Device pointer on the host"
                : region->freed_at ? "Freed memory"
                                   : "Out of bounds",
                stores ? "writes" : "reads");
    if (reachable)
        add_element(&text, region, address, size);
    else
        region_add_name(&text, region);
    text_add(&text, ":\n");
    fault_add_line(&text, code);
    if (!reachable)
        text_printf(&text, "That memory is on the GPU. The host reaches it only by %s.\n",
                    region->allocated_at ? "cudaMemcpy"
                                         : "cudaMemcpyToSymbol and cudaMemcpyFromSymbol");
    fault(&text);
}
