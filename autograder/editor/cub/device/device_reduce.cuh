/* For editors only: the part of CUB's DeviceReduce that the labs' benchmarks call. */
#pragma once

namespace cub
{
struct DeviceReduce {
    template <class In, class Out>
    static cudaError_t Sum(void *scratch, size_t &scratch_bytes, In in, Out out, long count,
                           cudaStream_t stream = nullptr);
};
} // namespace cub
