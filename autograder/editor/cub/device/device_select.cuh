/* For editors only: the part of CUB's DeviceSelect that the labs' benchmarks call. */
#pragma once

namespace cub
{
struct DeviceSelect {
    template <class In, class Out, class Kept, class Test>
    static cudaError_t If(void *scratch, size_t &scratch_bytes, In in, Out out, Kept kept,
                          long count, Test test, cudaStream_t stream = nullptr);
};
} // namespace cub
