/* The C++ forms of the runtime's calls. */
#ifndef LABKIT_CUDA_HOST_HPP
#define LABKIT_CUDA_HOST_HPP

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

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute,
                                 int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

#endif
