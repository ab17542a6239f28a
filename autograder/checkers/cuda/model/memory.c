/* The runtime's calls that allocate, copy and free. Where a GPU would answer a bad pointer with a
 * bare error code, or with nothing, this reports a fault. */
#include "accesses.h"
#include "errors.h"
#include "fault.h"
#include "symbols.h"

#include <string.h>

/* No GPU has this much, so asking for it fails here as it would there. */
#define IMPOSSIBLE_BYTES ((size_t)1 << 40)

enum {
    PITCH_BYTES = 512,
    MOST_POINTER_BYTES = 256, /* A longer copy is taken to hold only data. */
    FRESH_BYTE = 0xff         /* NaN as a float, and -1 as an int. */
};

static cudaError_t allocate(const char *call, enum labkit_space space, void **pointer, size_t bytes,
                            code_t code)
{
    if (!pointer)
        fault_at(code, "%s needs the address of a pointer, as in &pointer.", call);
    accesses_check(pointer, sizeof *pointer, ACCESS_WRITE, code);
    *pointer = NULL;
    if (errors_break(call, code) || bytes >= IMPOSSIBLE_BYTES)
        return errors_set(cudaErrorMemoryAllocation);
    if (bytes > 0)
        *pointer = memset((void *)regions_allocate(space, bytes, code)->start, FRESH_BYTE, bytes);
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
    *total_bytes = MOST_BYTES_ALLOCATED;
    *free_bytes = MOST_BYTES_ALLOCATED - regions_bytes_allocated();
    return cudaSuccess;
}

static cudaError_t release(bool pinned, const void *pointer, code_t code)
{
    if (!pointer)
        return cudaSuccess;
    const char *call = pinned ? "cudaFreeHost" : "cudaFree";
    struct region *region = regions_find((uintptr_t)pointer);
    if (!region || !region->allocated_at || region->start != (uintptr_t)pointer ||
        (region->space == LABKIT_PINNED) != pinned)
        fault_at(code, "Bad pointer. %s is given one that did not come from %s.", call,
                 pinned ? "cudaMallocHost" : "cudaMalloc");
    if (region->freed_at)
        fault_at(code, "Freed memory. %s is given a pointer that has been freed already.", call);
    accesses_synchronise();
    regions_free(region, code);
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer)
{
    return release(false, pointer, CALLER);
}

cudaError_t cudaDeviceReset(void)
{
    /* Freeing one may take an earlier one off the list, so each search starts afresh. */
    for (size_t i = 0; regions_at(i);) {
        struct region *region = regions_at(i++);
        if (region->allocated_at && !region->freed_at) {
            regions_free(region, CALLER);
            i = 0;
        }
    }
    return cudaDeviceSynchronize();
}

cudaError_t cudaFreeHost(void *pointer)
{
    return release(true, pointer, CALLER);
}

/* The region of one end of a copy, which must fit in it. NULL for the host's own memory. */
static struct region *end_of_copy(const char *call, const void *pointer, size_t bytes, code_t code)
{
    const uintptr_t address = (uintptr_t)pointer;
    if (!pointer)
        fault_at(code, "Bad pointer. %s is given a null pointer.", call);
    struct region *region = regions_find(address);
    if (!region || region->space == LABKIT_SHARED)
        return NULL;
    if (region_holds(region, address, bytes))
        return region;
    struct text text = {0};
    text_printf(&text, "%s. %s is given %zu bytes at byte %ld of ",
                region->freed_at ? "Freed memory" : "Out of bounds", call, bytes,
                (long)(address - region->start));
    region_add_name(&text, region);
    if (region->freed_at)
        text_add(&text, ", which has been freed:\n");
    else
        text_printf(&text, ", which has %zu bytes:\n", region->bytes);
    fault_add_line(&text, code);
    fault(&text);
}

/* Managed and pinned memory serve as either side. */
static void check_side(const struct region *region, const char *end, bool on_device,
                       const char *kind, code_t code)
{
    if (region ? !on_device && (region->space == LABKIT_GLOBAL || region->space == LABKIT_CONSTANT)
               : on_device)
        fault_at(code,
                 "Wrong direction. This copy says %s, but its %s is on the %s. "
                 "The destination comes first, as in memcpy.",
                 kind, end, on_device ? "host" : "device");
}

static unsigned char *written_at(const struct region *region, const void *pointer)
{
    return region->written + ((uintptr_t)pointer - region->start);
}

static void copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, code_t code)
{
    static const char *const kinds[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                        "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
    const struct region *target = end_of_copy("cudaMemcpy", to, bytes, code);
    const struct region *source = end_of_copy("cudaMemcpy", from, bytes, code);
    if (kind < cudaMemcpyDefault) {
        check_side(target, "destination", kind & cudaMemcpyHostToDevice, kinds[kind], code);
        check_side(source, "source", kind & cudaMemcpyDeviceToHost, kinds[kind], code);
    }
    if (kind != cudaMemcpyDeviceToDevice)
        accesses_synchronise();
    memmove(to, from, bytes);
    for (size_t at = 0; source && bytes <= MOST_POINTER_BYTES && at + sizeof to <= bytes;
         at += sizeof to) {
        void *word; /* A kernel may have stored a variable's address, for the host to pass on. */
        memcpy(&word, (const char *)from + at, sizeof word);
        labkit_cuda_export(word);
    }
    if (target && source && target->space == LABKIT_GLOBAL)
        memmove(written_at(target, to), written_at(source, from), bytes);
    else if (target)
        memset(written_at(target, to), 1, bytes);
}

static cudaError_t try_copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            code_t code)
{
    if (errors_break("cudaMemcpy", code))
        return errors_set(cudaErrorLaunchFailure);
    if (kind > cudaMemcpyDefault)
        return errors_set(cudaErrorInvalidMemcpyDirection);
    if (bytes > 0)
        copy(to, from, bytes, kind, code);
    return cudaSuccess;
}

cudaError_t labkit_cuda_copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    return try_copy(to, from, bytes, kind, CALLER);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    symbols_check_pointer(to, CALLER);
    symbols_check_pointer(from, CALLER);
    return try_copy(to, from, bytes, kind, CALLER);
}

/* With the host's ordinary memory, this behaves as cudaMemcpy does. */
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    const struct region *const ends[] = {regions_find((uintptr_t)to),
                                         regions_find((uintptr_t)from)};
    for (size_t i = 0; i < 2; i++) {
        if (ends[i] && (ends[i]->space == LABKIT_PINNED || ends[i]->space == LABKIT_MANAGED)) {
            struct text text = {0};
            text_add(
                &text,
                "cudaMemcpyAsync on pinned or managed memory is not modelled. Use cudaMemcpy.\n");
            fault_add_line(&text, CALLER);
            fault_beyond_model(&text);
        }
    }
    symbols_check_pointer(to, CALLER);
    symbols_check_pointer(from, CALLER);
    return stream ? errors_set(cudaErrorInvalidResourceHandle)
                  : try_copy(to, from, bytes, kind, CALLER);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind)
{
    if (width > to_pitch || width > from_pitch)
        fault_at(CALLER, "cudaMemcpy2D is given a width of %zu bytes, which is more than a pitch.",
                 width);
    for (size_t row = 0; row < height && width > 0; row++)
        copy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width, kind,
             CALLER);
    return cudaSuccess;
}

static cudaError_t fill(void *to, int value, size_t bytes, code_t code)
{
    if (bytes == 0)
        return cudaSuccess;
    symbols_check_pointer(to, code);
    const struct region *region = end_of_copy("cudaMemset", to, bytes, code);
    if (!region)
        fault_at(code, "Bad pointer. cudaMemset is given the host's memory. Use memset for that.");
    memset(to, value, bytes);
    memset(written_at(region, to), 1, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemset(void *to, int value, size_t bytes)
{
    return fill(to, value, bytes, CALLER);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
{
    if (width > pitch)
        fault_at(CALLER,
                 "cudaMemset2D is given a width of %zu bytes, which is more than the pitch.",
                 width);
    for (size_t row = 0; row < height; row++)
        fill((char *)to + row * pitch, value, width, CALLER);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream)
{
    return stream ? errors_set(cudaErrorInvalidResourceHandle) : fill(to, value, bytes, CALLER);
}
