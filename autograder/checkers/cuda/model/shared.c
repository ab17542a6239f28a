/* Blocks run one at a time, so each __shared__ variable is one static variable. */
#include "shared.h"

#include "describe.h"
#include "grid.h"

#include <string.h>

enum {
    SPACING = 65536
};

struct allowance {
    const void *kernel;
    size_t bytes;
};

_Alignas(SPACING) char labkit_cuda_dynamic_shared[MAX_SHARED_BYTES + SPACING];

static struct region *dynamic;
static size_t static_bytes;
static struct allowance *allowances;
static size_t allowance_count;

void shared_allow(const void *kernel, size_t bytes)
{
    allowances = resize_array(allowances, allowance_count + 1, sizeof *allowances);
    allowances[allowance_count++] = (struct allowance){kernel, bytes};
}

/* A launch that cannot tell which kernel it is gets the benefit of the doubt. */
static const struct allowance *allowance_of(const void *kernel)
{
    for (size_t i = allowance_count; i-- > 0;)
        if (!kernel || allowances[i].kernel == kernel)
            return &allowances[i];
    return NULL;
}

size_t shared_allowed(const void *kernel)
{
    return allowance_of(kernel) ? allowance_of(kernel)->bytes : USUAL_SHARED_BYTES;
}

size_t shared_bytes(void)
{
    return static_bytes + dynamic->block.size;
}

void shared_begin_launch(void)
{
    if (!dynamic) /* It has no margin, since the host's variables may lie just before it. */
        dynamic = regions_add_variable(LABKIT_SHARED, (uintptr_t)labkit_cuda_dynamic_shared,
                                       MAX_SHARED_BYTES, 0, "the dynamic shared memory");
    dynamic->block.size = gpu.launch->shared_bytes;
    dynamic->used_in_launch = gpu.first_serial;
    static_bytes = 0;
}

void shared_begin_block(void)
{
    for (struct region *region = regions_next(NULL); region; region = regions_next(region))
        if (region->used_in_launch == gpu.first_serial)
            memset(region->written, 0, region->block.size);
}

void shared_use(struct region *region)
{
    if (region->used_in_launch == gpu.first_serial)
        return;
    region->used_in_launch = gpu.first_serial;
    memset(region->written, 0, region->block.size);
    static_bytes += region->block.size;
    if (static_bytes > USUAL_SHARED_BYTES)
        RAISE_AT(FINDING_MISUSE, gpu.kernel_code,
                 "Too much shared memory. With %s, this kernel declares %zu bytes, and nvcc allows "
                 "%d.",
                 region->name, static_bytes, USUAL_SHARED_BYTES);
    if (shared_bytes() > (allowance_of(gpu.launch->kernel) ? MAX_SHARED_BYTES : USUAL_SHARED_BYTES))
        grid_abandon(
            "its static and dynamic shared memory together are more than a block may have");
}

int labkit_cuda_declare(enum labkit_space space, const volatile void *start, size_t bytes,
                        const char *name)
{
    const struct region *region = regions_find((uintptr_t)start);
    if (!region || region->block.start != (uintptr_t)start)
        regions_add_variable(space, (uintptr_t)start, bytes,
                             space == LABKIT_SHARED ? LABKIT_SHARED_MARGIN : 0, name);
    return 0;
}

void labkit_cuda_use_shared(const volatile void *start)
{
    struct region *region = regions_find((uintptr_t)start);
    if (!gpu.lane)
        RAISE_AT(FINDING_MISUSE, CALLER,
                 "The host declares a __shared__ variable, which only a kernel can have.");
    if (region)
        shared_use(region);
}
