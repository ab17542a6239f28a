/* The occupancy calls: how many of a kernel's blocks an SM has room for. */
#include "checkers/cuda/include/labkit_library.h"
#include "errors.h"

#include <sys/param.h>

enum {
    PARTITIONS = 4,
    REGISTER_GRANULE = 256,
    SHARED_GRANULE = 128
};

struct fit {
    struct cudaDeviceProp device;
    struct cudaFuncAttributes kernel;
};

static cudaError_t describe(struct fit *fit, const void *kernel)
{
    cudaGetDeviceProperties(&fit->device, 0);
    return cudaFuncGetAttributes(&fit->kernel, kernel);
}

static int blocks_that_fit(const struct fit *fit, int threads, size_t dynamic_bytes)
{
    const struct cudaDeviceProp *device = &fit->device;
    if (threads > device->maxThreadsPerBlock ||
        dynamic_bytes > (size_t)fit->kernel.maxDynamicSharedSizeBytes)
        return 0;
    const int warp_registers = roundup(fit->kernel.numRegs * WARP_SIZE, REGISTER_GRANULE);
    const int warps = MIN(device->regsPerMultiprocessor / PARTITIONS / warp_registers * PARTITIONS,
                          device->maxThreadsPerMultiProcessor / WARP_SIZE);
    const size_t bytes =
        fit->kernel.sharedSizeBytes + dynamic_bytes + device->reservedSharedMemPerBlock;
    const int by_shared =
        (int)(device->sharedMemPerMultiprocessor / roundup(bytes, SHARED_GRANULE));
    const int by_warps = warps / howmany(threads, WARP_SIZE);
    return MIN(MIN(by_warps, by_shared), device->maxBlocksPerMultiProcessor);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t dynamic_bytes)
{
    struct fit fit;
    if (!blocks || threads < 1)
        return errors_set(cudaErrorInvalidValue);
    const cudaError_t error = describe(&fit, kernel);
    if (error == cudaSuccess)
        *blocks = blocks_that_fit(&fit, threads, dynamic_bytes);
    return error;
}

/* As CUDA's own does, it leaves no room for the bytes that are reserved in each block. */
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *dynamic_bytes, const void *kernel,
                                                      int blocks, int threads)
{
    struct fit fit;
    const cudaError_t error = describe(&fit, kernel);
    if (error != cudaSuccess)
        return error;
    if (!dynamic_bytes || blocks < 1 || threads < 1 || blocks_that_fit(&fit, threads, 0) < blocks)
        return errors_set(cudaErrorInvalidValue);
    const size_t share =
        fit.device.sharedMemPerMultiprocessor / (size_t)blocks / SHARED_GRANULE * SHARED_GRANULE;
    *dynamic_bytes =
        MIN(share - fit.kernel.sharedSizeBytes, (size_t)fit.kernel.maxDynamicSharedSizeBytes);
    return cudaSuccess;
}

/* It tries the limit, then each multiple of a warp below it. Of sizes that tie, the largest wins.
 */
cudaError_t labkit_cuda_best_block(int *grid, int *block, const void *kernel, int limit,
                                   size_t (*bytes_for)(void *closure, int threads), void *closure)
{
    struct fit fit;
    if (!grid || !block || limit < 0)
        return cudaErrorInvalidValue;
    const cudaError_t error = describe(&fit, kernel);
    if (error != cudaSuccess)
        return error;
    int best_blocks = 0;
    int best_threads = 0;
    int threads = fit.kernel.maxThreadsPerBlock;
    for (threads = limit > 0 ? MIN(limit, threads) : threads; threads > 0;
         threads = (threads - 1) / WARP_SIZE * WARP_SIZE) {
        const int blocks = blocks_that_fit(&fit, threads, bytes_for(closure, threads));
        if (blocks * threads > best_blocks * best_threads) {
            best_blocks = blocks;
            best_threads = threads;
        }
    }
    *grid = best_blocks * fit.device.multiProcessorCount;
    *block = best_threads;
    return cudaSuccess;
}
