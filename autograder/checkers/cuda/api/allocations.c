/* The calls that allocate, declare and free memory. Where a GPU would answer a bad pointer with a
 * bare error code, or with nothing, this reports a fault. */
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/execution/accesses.h"
#include "checkers/cuda/kernels.h"
#include "checkers/cuda/state/undefined_bytes.h"
#include "errors.h"
#include "queues.h"

#include <string.h>
#include <sys/param.h>

/* No GPU has this much, so asking for it fails here as it would there. For a whole program, so does
 * asking for more than an H100 has. */
#define IMPOSSIBLE_BYTES ((size_t)1 << 40)
#define H100_BYTES ((size_t)80 << 30)

enum {
    PITCH_BYTES = 512
};

static cudaError_t allocate(const char *call, enum labkit_space space, void **pointer, size_t bytes,
                            code_t code)
{
    if (!pointer)
        RAISE_AT(FINDING_MISUSE, code, "%s needs the address of a pointer, as in &pointer.", call);
    accesses_check(pointer, sizeof *pointer, ACCESS_WRITE, code);
    *pointer = NULL;
    const bool is_too_much =
        bytes >= IMPOSSIBLE_BYTES ||
        (gpu.is_program && !gpu.is_sampling && space == LABKIT_GLOBAL && bytes > H100_BYTES);
    if (errors_inject(call, code) || is_too_much)
        return errors_set(cudaErrorMemoryAllocation);
    if (bytes > 0)
        *pointer = (void *)regions_allocate(space, bytes, code)->block.start;
    if (bytes > 0 && !gpu.is_sampling)
        memset(*pointer, gpu.is_program && space != LABKIT_GLOBAL ? UNSET_BYTE : FRESH_BYTE, bytes);
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    return allocate("cudaMalloc", LABKIT_GLOBAL, pointer, bytes, CALLER);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    *pitch = (width + PITCH_BYTES - 1) / PITCH_BYTES * PITCH_BYTES;
    return allocate("cudaMallocPitch", LABKIT_GLOBAL, pointer, *pitch * height, CALLER);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    return allocate("cudaMallocManaged", LABKIT_MANAGED, pointer, bytes, CALLER);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    return allocate("cudaMallocHost", LABKIT_PINNED, pointer, bytes, CALLER);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    return allocate("cudaHostAlloc", LABKIT_PINNED, pointer, bytes, CALLER);
}

/* Kernels reach pinned memory at the host's own address. */
cudaError_t cudaHostGetDevicePointer(void **pointer, void *host, unsigned flags)
{
    const struct region *region = regions_find((uintptr_t)host);
    if (!region || region->space != LABKIT_PINNED || flags != 0)
        return errors_set(cudaErrorInvalidValue);
    *pointer = host;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    *total_bytes = gpu.is_sampling ? IMPOSSIBLE_BYTES / 2 : MAX_BYTES_ALLOCATED;
    *free_bytes = *total_bytes - MIN(*total_bytes, regions_bytes_allocated);
    return cudaSuccess;
}

static void free_region(struct region *region, code_t code)
{
    undefined_settle_host();
    if (region_is_host_accessible(region) && undefined_host_bytes > 0)
        bytes_define(NULL, region->block.start, region->block.size);
    races_forget(region);
    stream_races_forget(region);
    regions_free(region, code);
}

static struct region *allocation_at(const char *call, bool pinned, const void *pointer, code_t code)
{
    struct region *region = regions_find((uintptr_t)pointer);
    if (!region || region_is_variable(region) || region->is_registered ||
        region->block.start != (uintptr_t)pointer || (region->space == LABKIT_PINNED) != pinned)
        RAISE_AT(FINDING_MEMORY, code, "Bad pointer. %s is given one that did not come from %s.",
                 call, pinned ? "cudaMallocHost" : "cudaMalloc");
    if (block_is_freed(&region->block))
        RAISE_AT(FINDING_MEMORY, code,
                 "Freed memory. %s is given a pointer that has been freed already.", call);
    return region;
}

static cudaError_t release(bool pinned, const void *pointer, code_t code)
{
    if (!pointer)
        return cudaSuccess;
    const char *call = pinned ? "cudaFreeHost" : "cudaFree";
    struct region *region = allocation_at(call, pinned, pointer, code);
    queues_await_all(call, code);
    free_region(region, code);
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer)
{
    return release(false, pointer, CALLER);
}

cudaError_t cudaDeviceReset(void)
{
    for (struct region *region = regions_next(NULL); region; region = regions_next(region))
        if (!region_is_variable(region) && !block_is_freed(&region->block))
            free_region(region, CALLER);
    queues_await_all("cudaDeviceReset", CALLER);
    return cudaSuccess;
}

cudaError_t cudaFreeHost(void *pointer)
{
    return release(true, pointer, CALLER);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    if (!pointer)
        return cudaSuccess;
    struct region *region = allocation_at("cudaFreeAsync", false, pointer, CALLER);
    const struct vector_clock mark = queues_mark(stream, CALLER);
    stream_races_free(region, &mark, CALLER);
    free_region(region, CALLER);
    return cudaSuccess;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    const uintptr_t start = (uintptr_t)pointer;
    for (const struct region *other = regions_registered; other; other = other->next_registered)
        if (start < other->block.start + other->block.size && other->block.start < start + bytes)
            return errors_set(cudaErrorHostMemoryAlreadyRegistered);
    if (!pointer || bytes == 0 || regions_find(start))
        return errors_set(cudaErrorInvalidValue);
    if (errors_inject("cudaHostRegister", CALLER))
        return errors_set(cudaErrorMemoryAllocation);
    if (!gpu.is_sampling)
        accesses_check(pointer, bytes, ACCESS_WRITE, CALLER);
    regions_register(start, bytes, CALLER);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    struct region *region = regions_find((uintptr_t)pointer);
    if (!region || !region->is_registered || region->block.start != (uintptr_t)pointer)
        return errors_set(cudaErrorHostMemoryNotRegistered);
    queues_await_all("cudaHostUnregister", CALLER);
    free_region(region, CALLER);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    const struct region *region = regions_find((uintptr_t)pointer);
    if (!region || !block_holds(&region->block, (uintptr_t)pointer, 1)) {
        *attributes = (struct cudaPointerAttributes){.device = -2, .hostPointer = (void *)pointer};
        return cudaSuccess;
    }
    *attributes = (struct cudaPointerAttributes){
        .type = region->space == LABKIT_PINNED    ? cudaMemoryTypeHost
                : region->space == LABKIT_MANAGED ? cudaMemoryTypeManaged
                                                  : cudaMemoryTypeDevice,
        .devicePointer = (void *)pointer,
        .hostPointer = region_is_host_accessible(region) ? (void *)pointer : NULL};
    return cudaSuccess;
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
    const struct region *region = regions_next(NULL);
    while (region && (region_is_variable(region) || block_is_freed(&region->block)))
        region = regions_next(region);
    if (region)
        text_add(&place, mark_site(region->block.made_at));
    return fault_show(&place);
}

int labkit_cuda_declare(enum labkit_space space, const volatile void *start, size_t bytes,
                        size_t margin, const char *name)
{
    const uintptr_t address = (uintptr_t)start;
    const struct region *region = regions_find(address);
    if (region && region->block.start == address)
        return 0;
    regions_add_variable(space, address, bytes, margin, name)->skew =
        margin > 0 ? address % LABKIT_WIDEST_ACCESS : 0;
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
