/* The runtime's calls about the device, and launches. The device is an H100 in all but speed. */
#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/execution/grid.h"
#include "checkers/cuda/state/regions.h"
#include "checkers/cuda/state/registers.h"
#include "errors.h"
#include "queues.h"

#include <sys/param.h>

/* What the checker does not model, such as a cooperative launch, the device says that it lacks. */
static const struct cudaDeviceProp device = {
    .name = "labkit's cuda checker",
    .totalGlobalMem = MAX_BYTES_ALLOCATED,
    .totalConstMem = 65536,
    .sharedMemPerBlock = USUAL_SHARED_BYTES,
    .sharedMemPerBlockOptin = MAX_SHARED_BYTES,
    .sharedMemPerMultiprocessor = MAX_SHARED_BYTES + 1024,
    .reservedSharedMemPerBlock = 1024,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .warpSize = WARP_SIZE,
    .maxThreadsPerBlock = MAX_THREADS_IN_BLOCK,
    .maxThreadsPerMultiProcessor = 2048,
    .maxBlocksPerMultiProcessor = 32,
    .maxThreadsDim = {MAX_THREADS_IN_BLOCK, MAX_THREADS_IN_BLOCK, MAX_BLOCK_DEPTH},
    .maxGridSize = {INT32_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
    .major = 9,
    .multiProcessorCount = 132,
    .l2CacheSize = 50 << 20,
    .memoryBusWidth = 5120,
    .clockRate = 1980000,
    .memoryClockRate = 2619000,
    .memPitch = INT32_MAX,
    .canMapHostMemory = 1,
    .concurrentKernels = 1,
    .asyncEngineCount = 2,
    .unifiedAddressing = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .textureAlignment = 512,
    .streamPrioritiesSupported = 1,
    .hostRegisterSupported = 1,
    .memoryPoolsSupported = 1};

/* The dynamic shared memory that cudaFuncSetAttribute has allowed each kernel. */
static struct allowance {
    const void *kernel;
    size_t bytes;
} * allowances;
static size_t allowance_count;

cudaError_t cudaRuntimeGetVersion(int *version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    return cudaRuntimeGetVersion(version);
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *number)
{
    *number = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int number)
{
    return number == 0 ? cudaSuccess : errors_set(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int number)
{
    if (number == 0)
        *properties = device;
    return cudaSetDevice(number);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int number)
{
    const int values[] = {
        [cudaDevAttrMaxThreadsPerBlock] = device.maxThreadsPerBlock,
        [cudaDevAttrMaxBlockDimX] = device.maxThreadsDim[0],
        [cudaDevAttrMaxBlockDimY] = device.maxThreadsDim[1],
        [cudaDevAttrMaxBlockDimZ] = device.maxThreadsDim[2],
        [cudaDevAttrMaxGridDimX] = device.maxGridSize[0],
        [cudaDevAttrMaxGridDimY] = device.maxGridSize[1],
        [cudaDevAttrMaxGridDimZ] = device.maxGridSize[2],
        [cudaDevAttrMaxSharedMemoryPerBlock] = (int)device.sharedMemPerBlock,
        [cudaDevAttrTotalConstantMemory] = (int)device.totalConstMem,
        [cudaDevAttrWarpSize] = device.warpSize,
        [cudaDevAttrMaxPitch] = (int)device.memPitch,
        [cudaDevAttrMaxRegistersPerBlock] = device.regsPerBlock,
        [cudaDevAttrClockRate] = device.clockRate,
        [cudaDevAttrTextureAlignment] = (int)device.textureAlignment,
        [cudaDevAttrGpuOverlap] = device.asyncEngineCount > 0,
        [cudaDevAttrMultiProcessorCount] = device.multiProcessorCount,
        [cudaDevAttrCanMapHostMemory] = device.canMapHostMemory,
        [cudaDevAttrConcurrentKernels] = device.concurrentKernels,
        [cudaDevAttrMemoryClockRate] = device.memoryClockRate,
        [cudaDevAttrGlobalMemoryBusWidth] = device.memoryBusWidth,
        [cudaDevAttrL2CacheSize] = device.l2CacheSize,
        [cudaDevAttrMaxThreadsPerMultiProcessor] = device.maxThreadsPerMultiProcessor,
        [cudaDevAttrAsyncEngineCount] = device.asyncEngineCount,
        [cudaDevAttrUnifiedAddressing] = device.unifiedAddressing,
        [cudaDevAttrComputeCapabilityMajor] = device.major,
        [cudaDevAttrComputeCapabilityMinor] = device.minor,
        [cudaDevAttrStreamPrioritiesSupported] = device.streamPrioritiesSupported,
        [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = (int)device.sharedMemPerMultiprocessor,
        [cudaDevAttrMaxRegistersPerMultiprocessor] = device.regsPerMultiprocessor,
        [cudaDevAttrManagedMemory] = device.managedMemory,
        [cudaDevAttrConcurrentManagedAccess] = device.concurrentManagedAccess,
        [cudaDevAttrMaxSharedMemoryPerBlockOptin] = (int)device.sharedMemPerBlockOptin,
        [cudaDevAttrHostRegisterSupported] = device.hostRegisterSupported,
        [cudaDevAttrMaxBlocksPerMultiprocessor] = device.maxBlocksPerMultiProcessor,
        [cudaDevAttrReservedSharedMemoryPerBlock] = (int)device.reservedSharedMemPerBlock,
        [cudaDevAttrMemoryPoolsSupported] = device.memoryPoolsSupported,
        [cudaDevAttrClusterLaunch] = device.clusterLaunch};
    if ((size_t)attribute >= sizeof values / sizeof *values)
        return errors_set(cudaErrorInvalidValue);
    *value = values[attribute];
    return cudaSetDevice(number);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return cudaSuccess;
    if (value < 0 || value > MAX_SHARED_BYTES)
        return errors_set(cudaErrorInvalidValue);
    allowances = resize_array(allowances, allowance_count + 1, sizeof *allowances);
    allowances[allowance_count++] = (struct allowance){kernel, (size_t)value};
    return cudaSuccess;
}

/* A launch that cannot tell which kernel it is gets the benefit of the doubt. */
static const struct allowance *allowance_of(const void *kernel)
{
    for (size_t i = allowance_count; i-- > 0;)
        if (!kernel || allowances[i].kernel == kernel)
            return &allowances[i];
    return NULL;
}

/* A kernel is taken to need 32 registers, unless it is known to need more. */
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    if (!attributes || !kernel)
        return errors_set(attributes ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidValue);
    const struct allowance *allowance = allowance_of(kernel);
    const size_t static_bytes = registers_static_shared(kernel);
    const size_t usual_bytes = USUAL_SHARED_BYTES - MIN(static_bytes, USUAL_SHARED_BYTES);
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = static_bytes,
        .maxThreadsPerBlock = (int)registers_max_threads(kernel),
        .numRegs = (int)MAX(registers_at_least(kernel), 32),
        .ptxVersion = 10 * device.major,
        .binaryVersion = 10 * device.major,
        .maxDynamicSharedSizeBytes = (int)(allowance ? allowance->bytes : usual_bytes),
        .preferredShmemCarveout = cudaSharedmemCarveoutDefault};
    return cudaSuccess;
}

static const char *check_shape(const struct labkit_launch *launch)
{
    const unsigned *grid = launch->grid;
    const unsigned *block = launch->block;
    for (size_t i = 0; i < 3; i++) {
        if (grid[i] == 0 || block[i] == 0)
            return "a grid or a block cannot be empty";
        if (grid[i] > (unsigned)device.maxGridSize[i])
            return "a grid may be at most 2,147,483,647 by 65,535 by 65,535 blocks";
    }
    if ((double)block[0] * block[1] * block[2] > MAX_THREADS_IN_BLOCK)
        return "a block may have at most 1,024 threads in all";
    if (block[2] > MAX_BLOCK_DEPTH)
        return "a block may be at most 64 threads deep";
    const struct allowance *allowance = allowance_of(launch->kernel);
    if (launch->shared_bytes > (allowance ? allowance->bytes : USUAL_SHARED_BYTES))
        return "a block may have 48 KiB of shared memory, or what cudaFuncSetAttribute has allowed";
    return NULL;
}

static long bytes_asked_for(void)
{
    const struct kernel_counts counts = kernels_counts();
    return counts.loads.bytes + counts.stores.bytes;
}

void labkit_cuda_launch(const struct labkit_launch *launch)
{
    if (errors_inject("launch", CALLER)) {
        errors_set(cudaErrorInvalidConfiguration);
        return;
    }
    const char *why_not = check_shape(launch);
    if (!why_not) {
        gpu.max_shared_bytes = allowance_of(launch->kernel) ? MAX_SHARED_BYTES : USUAL_SHARED_BYTES;
        const long before = bytes_asked_for();
        queues_begin(launch->stream, "the kernel", ENGINE_KERNELS, CALLER);
        why_not = grid_run(launch, CALLER);
        queues_end((size_t)(bytes_asked_for() - before), false);
    }
    if (why_not)
        errors_fail_launch(launch, CALLER, why_not);
    else if (gpu.is_program)
        counts_write_csv_row();
    else
        text_free(&failed_launch); /* It has ceased to explain a wrong result. */
}

void kernels_sample_blocks(unsigned count)
{
    gpu.sampled_blocks = count;
}
