/* For editors only: the part of CUB's DeviceScan that the labs' benchmarks call. */
#pragma once

namespace cub
{
struct DeviceScan {
    template <class In, class Out>
    static cudaError_t ExclusiveSum(void *scratch, size_t &scratch_bytes, In in, Out out,
                                    long count, cudaStream_t stream = nullptr);
};
} // namespace cub
