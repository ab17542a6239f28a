/* The runtime's calls that copy and fill. A bad pointer is a fault here too. */
#include "checkers/core/sanitizer/sanitizer.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/coverage.h"
#include "checkers/cuda/state/undefined_bytes.h"
#include "errors.h"
#include "properties.h"
#include "queues.h"

#include <string.h>

enum {
    MAX_POINTER_BYTES = 256, /* A longer copy is taken to hold only data. */
    MAX_SAMPLED_BYTES = 4096 /* While launches are sampled, a longer one moves nothing. */
};

/* Here a __device__ or __constant__ variable has one address. On a GPU the host sees only a
 * stand-in, which is of use to the calls that take a symbol and to nothing else. */
static struct region *variable_at(const volatile void *address)
{
    struct region *region = regions_find((uintptr_t)address);
    return region && region_is_variable(region) && region->space != LABKIT_SHARED ? region : NULL;
}

char *labkit_cuda_symbol(const volatile void *symbol, size_t offset, size_t bytes)
{
    const struct region *region = variable_at(symbol);
    if (!region)
        RAISE_AT(FINDING_MISUSE, CALLER,
                 "Bad symbol. Give the name of a __device__ or __constant__ variable, with "
                 "no & or quotes.");
    if (bytes > 0 && !block_holds(&region->block, (uintptr_t)symbol + offset, bytes))
        RAISE_AT(FINDING_MEMORY, CALLER,
                 "Out of bounds. This copies %zu bytes at byte %zu of %s, which has %zu bytes.",
                 bytes, offset, region->name, region->block.size);
    return (char *)symbol + offset;
}

void *labkit_cuda_export(void *address)
{
    struct region *region = variable_at(address);
    if (region)
        region->exported = true;
    return address;
}

/* A kernel that has written memory which the host can read may have left the address there. */
static bool may_have_leaked(void)
{
    for (struct region *region = regions_next(NULL); region; region = regions_next(region))
        if (region_is_host_accessible(region) && region->written_in_launch > 0)
            return true;
    return false;
}

/* It is a fault if the host hands on such a variable's address without having asked for it. */
static void check_exported(const volatile void *pointer, code_t code)
{
    const struct region *region = variable_at(pointer);
    if (region && region->space != LABKIT_MANAGED && !region->exported && !may_have_leaked())
        RAISE_AT(FINDING_MEMORY, code,
                 "Bad pointer. On the host, the name %s does not give that variable's address on "
                 "the GPU. Use cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress.",
                 region->name);
}

void labkit_cuda_check_pointer(const volatile void *pointer, size_t number_size, int is_floating)
{
    check_exported(pointer, CALLER);
    struct region *region = regions_find((uintptr_t)pointer);
    if (region) {
        region->number_size = number_size;
        region->holds_floats = is_floating;
        region->holds_structs |= number_size == 0;
    }
}

/* The region of one end of a copy, which must fit in it. NULL for the host's own memory. */
static struct region *end_of_copy(const char *call, const void *pointer, size_t bytes, code_t code)
{
    const uintptr_t address = (uintptr_t)pointer;
    if (!pointer)
        RAISE_AT(FINDING_MEMORY, code, "Bad pointer. %s is given a null pointer.", call);
    struct region *region = regions_find(address);
    if (!region || region->space == LABKIT_SHARED)
        return NULL;
    if (block_holds(&region->block, address, bytes))
        return region;
    const bool freed = block_is_freed(&region->block);
    RAISE_AT(FINDING_MEMORY, code, "%s. %s is given %zu bytes at byte %ld of %s, which has %s:",
             freed ? "Freed memory" : "Out of bounds", call, bytes,
             (long)(address - region->block.start), region_name(region),
             freed ? "been freed" : phrase_format("%zu bytes", region->block.size));
}

/* Managed and pinned memory serve as either side. */
static void check_side(const struct region *region, const char *end, bool on_device,
                       const char *kind, code_t code)
{
    if (region ? !on_device && (region->space == LABKIT_GLOBAL || region->space == LABKIT_CONSTANT)
               : on_device)
        RAISE_AT(FINDING_MISUSE, code,
                 "Wrong direction. This copy says %s, but its %s is on the %s. "
                 "The destination comes first, as in memcpy.",
                 kind, end, on_device ? "host" : "device");
}

static void copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, code_t code)
{
    static const char *const kinds[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                        "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
    struct region *target = end_of_copy("cudaMemcpy", to, bytes, code);
    struct region *source = end_of_copy("cudaMemcpy", from, bytes, code);
    if (kind < cudaMemcpyDefault) {
        check_side(target, "destination", kind & cudaMemcpyHostToDevice, kinds[kind], code);
        check_side(source, "source", kind & cudaMemcpyDeviceToHost, kinds[kind], code);
    }
    if (gpu.is_sampling) {
        coverage_access((uintptr_t)from, bytes, ACCESS_READ);
        coverage_access((uintptr_t)to, bytes, ACCESS_WRITE);
        if (bytes > MAX_SAMPLED_BYTES) {
            coverage_add_gaps(1);
            return;
        }
    }
    if (!source)
        sanitizer_check(from, bytes, false, caller_at(code));
    if (!target)
        sanitizer_check(to, bytes, true, caller_at(code));
    if (source)
        stream_races_access(source, (uintptr_t)from, bytes, ACCESS_READ, code);
    if (target)
        stream_races_access(target, (uintptr_t)to, bytes, ACCESS_WRITE, code);
    memmove(to, from, bytes);
    for (size_t at = 0; source && bytes <= MAX_POINTER_BYTES && at + sizeof to <= bytes;
         at += sizeof to) {
        void *word; /* A kernel may have stored a variable's address, for the host to pass on. */
        memcpy(&word, (const char *)from + at, sizeof word);
        labkit_cuda_export(word);
    }
    if (!gpu.is_sampling)
        bytes_copy(target, (uintptr_t)to, source, (uintptr_t)from, bytes, code);
}

/* A copy of rows, or with a height of 1 a plain one. */
struct transfer {
    void *to;
    size_t to_pitch;
    const void *from;
    size_t from_pitch;
    size_t width;
    size_t height;
    enum cudaMemcpyKind kind;
};

static bool is_on_device(const struct region *region)
{
    return region && region->space != LABKIT_PINNED;
}

/* Even cudaMemcpy does not wait for a copy within the device, nor for one from pageable memory to
 * arrive there. Even cudaMemcpyAsync waits for one into pageable memory or within the host, and
 * reads pageable memory before it returns. */
static void queue_copy(const struct transfer *transfer, cudaStream_t stream, bool waits,
                       code_t code)
{
    undefined_settle_host();
    const struct region *target = regions_find((uintptr_t)transfer->to);
    const struct region *source = regions_find((uintptr_t)transfer->from);
    const bool within = is_on_device(target) && is_on_device(source);
    const enum engine engine = within                 ? ENGINE_KERNELS
                               : is_on_device(target) ? ENGINE_UP
                                                      : ENGINE_DOWN;
    const struct vector_clock before = queues_mark(stream, code);
    queues_begin(stream,
                 within                ? "the copy within the device"
                 : engine == ENGINE_UP ? "the copy to the device"
                                       : "the copy to the host",
                 engine, code);
    for (size_t row = 0; row < transfer->height; row++)
        copy((char *)transfer->to + row * transfer->to_pitch,
             (const char *)transfer->from + row * transfer->from_pitch, transfer->width,
             transfer->kind, code);
    queues_end(transfer->width * transfer->height, !target || !source, NULL);
    const bool stays_on_device =
        transfer->kind == cudaMemcpyDeviceToDevice ||
        (within && target->space == LABKIT_GLOBAL && source->space == LABKIT_GLOBAL);
    const bool stays_on_host = !is_on_device(target) && !is_on_device(source);
    if (waits && !source && target && target->space == LABKIT_GLOBAL) {
        queues_host_waits(&before, "a copy", code);
    } else if (!target || stays_on_host || (waits && !stays_on_device)) {
        const struct vector_clock after = queues_mark(stream, code);
        queues_host_waits(&after, "a copy", code);
    }
}

static cudaError_t try_copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream, bool waits, code_t code)
{
    if (errors_inject(waits ? "cudaMemcpy" : "cudaMemcpyAsync", code))
        return errors_set(cudaErrorLaunchFailure);
    if (kind > cudaMemcpyDefault)
        return errors_set(cudaErrorInvalidMemcpyDirection);
    if (bytes > 0)
        queue_copy(&(struct transfer){to, 0, from, 0, bytes, 1, kind}, stream, waits, code);
    return cudaSuccess;
}

cudaError_t labkit_cuda_copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    return try_copy(to, from, bytes, kind, NULL, true, CALLER);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    check_exported(to, CALLER);
    check_exported(from, CALLER);
    return try_copy(to, from, bytes, kind, NULL, true, CALLER);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    check_exported(to, CALLER);
    check_exported(from, CALLER);
    return try_copy(to, from, bytes, kind, stream, false, CALLER);
}

static cudaError_t try_rows(const struct transfer *rows, cudaStream_t stream, bool waits,
                            code_t code)
{
    const char *call = waits ? "cudaMemcpy2D" : "cudaMemcpy2DAsync";
    if (rows->width > rows->to_pitch || rows->width > rows->from_pitch)
        RAISE_AT(FINDING_MISUSE, code,
                 "%s is given a width of %zu bytes, which is more than a pitch.", call,
                 rows->width);
    if (errors_inject(call, code))
        return errors_set(cudaErrorLaunchFailure);
    if (rows->width > 0 && rows->height > 0)
        queue_copy(rows, stream, waits, code);
    return cudaSuccess;
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind)
{
    const struct transfer rows = {to, to_pitch, from, from_pitch, width, height, kind};
    return try_rows(&rows, NULL, true, CALLER);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream)
{
    const struct transfer rows = {to, to_pitch, from, from_pitch, width, height, kind};
    return try_rows(&rows, stream, false, CALLER);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes)
{
    if (!properties_is_device(to_device, CALLER) || !properties_is_device(from_device, CALLER))
        return errors_set(cudaErrorInvalidDevice);
    return try_copy(to, from, bytes, cudaMemcpyDeviceToDevice, NULL, true, CALLER);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t bytes, cudaStream_t stream)
{
    if (!properties_is_device(to_device, CALLER) || !properties_is_device(from_device, CALLER))
        return errors_set(cudaErrorInvalidDevice);
    return try_copy(to, from, bytes, cudaMemcpyDeviceToDevice, stream, false, CALLER);
}

/* cudaMemset of the device's own memory does not hold up the host. */
static cudaError_t fill(void *to, int value, size_t bytes, cudaStream_t stream, bool waits,
                        code_t code)
{
    if (bytes == 0)
        return cudaSuccess;
    undefined_settle_host();
    check_exported(to, code);
    struct region *region = end_of_copy("cudaMemset", to, bytes, code);
    if (!region)
        RAISE_AT(FINDING_MEMORY, code,
                 "Bad pointer. cudaMemset is given the host's memory. Use memset for that.");
    queues_begin(stream, "the memset", ENGINE_KERNELS, code);
    stream_races_access(region, (uintptr_t)to, bytes, ACCESS_WRITE, code);
    if (gpu.is_sampling)
        coverage_access((uintptr_t)to, bytes, ACCESS_WRITE);
    else
        bytes_define(region, (uintptr_t)to, bytes);
    if (!gpu.is_sampling || bytes <= MAX_SAMPLED_BYTES)
        memset(to, value, bytes);
    queues_end(bytes, false, NULL);
    if (waits && region->space != LABKIT_GLOBAL)
        queues_await_stream(NULL, "cudaMemset", code);
    return cudaSuccess;
}

cudaError_t cudaMemset(void *to, int value, size_t bytes)
{
    return fill(to, value, bytes, NULL, true, CALLER);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
{
    if (width > pitch)
        RAISE_AT(FINDING_MISUSE, CALLER,
                 "cudaMemset2D is given a width of %zu bytes, which is more than the pitch.",
                 width);
    for (size_t row = 0; row < height; row++)
        fill((char *)to + row * pitch, value, width, NULL, true, CALLER);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream)
{
    return fill(to, value, bytes, stream, false, CALLER);
}
