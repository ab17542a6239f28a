/* The C++ forms of the runtime's calls, and what the filter turns <<< >>> into. */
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

template <class Type> LABKIT_INLINE cudaError_t cudaMallocHost(Type **pointer, size_t bytes)
{
    return cudaMallocHost((void **)pointer, bytes);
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
    return cudaMemcpy(labkit_cuda_symbol(&symbol) + offset, from, bytes, kind);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, const Type &symbol, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpy(to, labkit_cuda_symbol(&symbol) + offset, bytes, kind);
}

template <class Type>
LABKIT_INLINE cudaError_t cudaGetSymbolAddress(void **pointer, const Type &symbol)
{
    *pointer = labkit_cuda_symbol(&symbol);
    return cudaSuccess;
}

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute,
                                 int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

/* kernel<<<grid, block>>>(arguments) becomes
 *
 *     labkit::launch([&](auto take) -> decltype(take(kernel)) { return take(kernel); },
 *                    [&](auto... values) { kernel(values...); }, "kernel", grid, block)(arguments)
 *
 * The first lambda works if the name stands for one function, whose parameters then convert the
 * arguments (NULL to a pointer, say). Otherwise the arguments choose the function, in the second.
 */
namespace labkit
{
struct take_kernel {
    template <class... Parameters> auto operator()(void (*kernel)(Parameters...)) const
    {
        return kernel;
    }
};

template <class Closure> LABKIT_INLINE void run(labkit_launch launch, const Closure &closure)
{
    launch.call = [](const void *it) { (*static_cast<const Closure *>(it))(); };
    launch.closure = &closure;
    labkit_cuda_launch(&launch);
}

template <class Call> struct chosen_by_arguments {
    labkit_launch launch;
    Call call;
    template <class... Arguments> LABKIT_INLINE void operator()(Arguments... arguments) const
    {
        run(launch, [&] { call(arguments...); });
    }
};

template <class Call, class... Parameters> struct known_kernel {
    chosen_by_arguments<Call> general;
    LABKIT_INLINE void operator()(Parameters... arguments) const
    {
        general(arguments...);
    }
    /* For a call that leaves some to their defaults. */
    template <class... Arguments, class = char[sizeof...(Arguments) < sizeof...(Parameters)]>
    LABKIT_INLINE void operator()(Arguments... arguments) const
    {
        general(arguments...);
    }
};

template <class Call, class... Parameters>
known_kernel<Call, Parameters...> know(chosen_by_arguments<Call> general,
                                       void (*kernel)(Parameters...))
{
    general.launch.kernel = (const void *)kernel;
    return {general};
}

template <class Find, class General>
auto choose(Find find, General general, int) -> decltype(know(general, find(take_kernel{})))
{
    return know(general, find(take_kernel{}));
}

template <class Find, class General> General choose(Find, General general, long)
{
    return general;
}

template <class Find, class Call>
auto launch(Find find, Call call, const char *name, dim3 grid, dim3 block, size_t shared_bytes = 0,
            cudaStream_t = nullptr)
{
    const labkit_launch shape = {name,
                                 {grid.x, grid.y, grid.z},
                                 {block.x, block.y, block.z},
                                 shared_bytes,
                                 nullptr,
                                 nullptr,
                                 nullptr};
    return choose(find, chosen_by_arguments<Call>{shape, call}, 0);
}
} // namespace labkit

#endif
