/* The C++ forms of the runtime's calls. */
#ifndef LABKIT_CUDA_HOST_HPP
#define LABKIT_CUDA_HOST_HPP

#include "labkit_launch.hpp"
#include "labkit_library.h"

template <class Type> LABKIT_INLINE cudaError_t cudaMalloc(Type **pointer, size_t bytes)
{
    return cudaMalloc((void **)pointer, bytes);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMallocPitch(Type **pointer, size_t *pitch, size_t width, size_t rows)
{
    return cudaMallocPitch((void **)pointer, pitch, width, rows);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMallocManaged(Type **pointer, size_t bytes, unsigned flags = 1)
{
    return cudaMallocManaged((void **)pointer, bytes, flags);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMallocHost(Type **pointer, size_t bytes, unsigned flags = 0)
{
    return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaHostGetDevicePointer(Type **pointer, void *host, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)pointer, host, flags);
}

LABKIT_INLINE cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

LABKIT_INLINE cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = nullptr,
                                                   unsigned = 0)
{
    return cudaEventRecord(event, stream);
}

/* The memory is there at once, so a use that is not ordered after the allocation is missed. */
template <class Type>
LABKIT_INLINE cudaError_t cudaMallocAsync(Type **pointer, size_t bytes, cudaStream_t)
{
    return cudaMalloc((void **)pointer, bytes);
}

/* Hints, which change nothing here. CUDA 12 takes a device's number, and CUDA 13 a location. */
LABKIT_INLINE cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = nullptr)
{
    return cudaSuccess;
}

LABKIT_INLINE cudaError_t cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation, unsigned,
                                               cudaStream_t = nullptr)
{
    return cudaSuccess;
}

template <class Where = cudaMemLocation>
LABKIT_INLINE cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, Where)
{
    return cudaSuccess;
}

LABKIT_INLINE cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = -5;
    return cudaSuccess;
}

LABKIT_INLINE cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int)
{
    return cudaStreamCreateWithFlags(stream, flags);
}

template <class Kernel> cudaError_t cudaFuncSetCacheConfig(Kernel *, cudaFuncCache)
{
    return cudaSuccess;
}

LABKIT_INLINE cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache)
{
    return cudaSuccess;
}

LABKIT_INLINE cudaError_t cudaSetDeviceFlags(unsigned)
{
    return cudaSuccess;
}

template <class Type>
LABKIT_INLINE cudaError_t cudaHostAlloc(Type **pointer, size_t bytes, unsigned flags)
{
    return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMemcpyToSymbol(const Type &symbol, const void *from, size_t bytes,
                                             size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return labkit_cuda_copy(labkit_cuda_symbol(&symbol, offset, bytes), from, bytes, kind);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, const Type &symbol, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return labkit_cuda_copy(to, labkit_cuda_symbol(&symbol, offset, bytes), bytes, kind);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaGetSymbolAddress(void **pointer, const Type &symbol)
{
    *pointer = labkit_cuda_export(labkit_cuda_symbol(&symbol, 0, 1));
    return cudaSuccess;
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMemcpyToSymbolAsync(const Type &symbol, const void *from,
                                                  size_t bytes, size_t offset = 0,
                                                  cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                  cudaStream_t stream = nullptr)
{
    void *to = labkit_cuda_export(labkit_cuda_symbol(&symbol, offset, bytes));
    return cudaMemcpyAsync(to, from, bytes, kind, stream);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMemcpyFromSymbolAsync(void *to, const Type &symbol, size_t bytes,
                                                    size_t offset = 0,
                                                    cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                    cudaStream_t stream = nullptr)
{
    const void *from = labkit_cuda_export(labkit_cuda_symbol(&symbol, offset, bytes));
    return cudaMemcpyAsync(to, from, bytes, kind, stream);
}

template <class Type> LABKIT_INLINE cudaError_t cudaGetSymbolSize(size_t *bytes, const Type &symbol)
{
    labkit_cuda_symbol(&symbol, 0, *bytes = sizeof symbol);
    return cudaSuccess;
}

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute,
                                 int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class Kernel> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *into, Kernel *kernel)
{
    return cudaFuncGetAttributes(into, (const void *)kernel);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel *kernel, int threads,
                                                          size_t bytes)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                         bytes);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, Kernel *kernel,
                                                                   int threads, size_t bytes,
                                                                   unsigned)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, bytes);
}

template <class Kernel>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, Kernel *kernel, int blocks,
                                                      int threads)
{
    return cudaOccupancyAvailableDynamicSMemPerBlock(bytes, (const void *)kernel, blocks, threads);
}

template <class Kernel, class Bytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *grid, int *block,
                                                                    Kernel *kernel, Bytes bytes_for,
                                                                    int limit = 0, unsigned = 0)
{
    const auto ask = [](void *function, int threads) -> size_t {
        return (*static_cast<Bytes *>(function))(threads);
    };
    return labkit_cuda_best_block(grid, block, (const void *)kernel, limit, ask, &bytes_for);
}

template <class Kernel, class Bytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, Kernel *kernel,
                                                           Bytes bytes_for, int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(grid, block, kernel, bytes_for,
                                                                   limit);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *grid, int *block, Kernel *kernel,
                                                        size_t bytes = 0, int limit = 0,
                                                        unsigned = 0)
{
    const auto same = [bytes](int) { return bytes; };
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid, block, kernel, same, limit);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, Kernel *kernel,
                                               size_t bytes = 0, int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeWithFlags(grid, block, kernel, bytes, limit);
}

/* Launches by a call, which returns the launch's own error. */
struct cudaLaunchConfig_t {
    dim3 gridDim;
    dim3 blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    struct cudaLaunchAttribute_st *attrs;
    unsigned numAttrs;
};

template <class... Parameters, class... Arguments>
LABKIT_INLINE cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *shape,
                                             void (*kernel)(Parameters...),
                                             Arguments &&...arguments)
{
    const unsigned long errors = labkit_cuda_error_count();
    labkit::launch([&](auto take) { return take(kernel); },
                   [&](auto &...values) { kernel(values...); }, "kernel", shape->gridDim,
                   shape->blockDim, shape->dynamicSmemBytes, shape->stream)(arguments...);
    return labkit_cuda_error_count() == errors ? cudaSuccess : cudaPeekAtLastError();
}

namespace labkit
{
/* Takes the arguments from their addresses, one for each of the types Next and Rest. */
template <class Kernel, class... Taken>
LABKIT_INLINE cudaError_t unpack(const cudaLaunchConfig_t &shape, Kernel *kernel, void **,
                                 void (*)(), Taken &...taken)
{
    return cudaLaunchKernelEx(&shape, kernel, taken...);
}

template <class Kernel, class Next, class... Rest, class... Taken>
LABKIT_INLINE cudaError_t unpack(const cudaLaunchConfig_t &shape, Kernel *kernel, void **addresses,
                                 void (*)(Next, Rest...), Taken &...taken)
{
    return labkit::unpack(shape, kernel, addresses + 1, (void (*)(Rest...)) nullptr, taken...,
                          *static_cast<Next *>(*addresses));
}
} // namespace labkit

/* The filter takes off the usual cast to void *, which would hide the parameters' types. */
template <class... Parameters>
LABKIT_INLINE cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                           void **addresses, size_t bytes = 0,
                                           cudaStream_t stream = nullptr)
{
    return labkit::unpack({grid, block, bytes, stream, nullptr, 0}, kernel, addresses, kernel);
}

LABKIT_INLINE cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **, size_t = 0,
                                           cudaStream_t = nullptr)
{
    labkit_cuda_refuse("cudaLaunchKernel on a void * variable", "Give it the kernel's own name.");
}

#endif
