/* The runtime's calls about the device. There is one, and it is an H100 in all but speed. */
#include "properties.h"

#include "checkers/cuda/kernels.h"
#include "checkers/cuda/state/regions.h"
#include "errors.h"
#include "program_exit.h"

#include <stdio.h>

enum {
    MAX_DEVICES = 16 /* To ask for a higher number is to ask for an error. */
};

/* What the checker does not model, such as a texture or a cooperative launch, the device says that
 * it lacks. */
struct cudaDeviceProp device_properties = {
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
    .texturePitchAlignment = 32,
    .surfaceAlignment = 512,
    .deviceOverlap = 1,
    .singleToDoublePrecisionPerfRatio = 2,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .computePreemptionSupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .streamPrioritiesSupported = 1,
    .hostRegisterSupported = 1,
    .memoryPoolsSupported = 1};

/* They change nothing. */
static size_t limits[cudaLimitPersistingL2CacheSize + 1] = {
    [cudaLimitStackSize] = 1024,
    [cudaLimitPrintfFifoSize] = 1 << 20,
    [cudaLimitMallocHeapSize] = 8 << 20,
    [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64};

void kernels_set_sms(int count)
{
    device_properties.multiProcessorCount = count;
}

bool properties_is_device(int number, code_t code)
{
    if (gpu.is_program && number > 0 && number < MAX_DEVICES)
        RAISE_AT(FINDING_LIMIT, code,
                 "It needs more than one GPU. This line uses device %d, and the cuda checker has "
                 "only device 0:",
                 number);
    return number == 0;
}

/* A program may ask about devices until it gets an error, to see how many there are. */
static cudaError_t check_number(int number)
{
    return number == 0 ? cudaSuccess : errors_set(cudaErrorInvalidDevice);
}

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
    program_exit_note_count(false, CALLER);
    *count = 1;
    return cudaSuccess;
}

cudaError_t labkit_cuda_count_too_few(int *count)
{
    program_exit_note_count(true, CALLER);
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
    return properties_is_device(number, CALLER) ? cudaSuccess : errors_set(cudaErrorInvalidDevice);
}

cudaError_t cudaChooseDevice(int *number, const struct cudaDeviceProp *wanted)
{
    return wanted ? cudaGetDevice(number) : errors_set(cudaErrorInvalidValue);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int number)
{
    if (number == 0)
        *properties = device_properties;
    return check_number(number);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int number)
{
    const struct cudaDeviceProp *device = &device_properties;
    const int values[] = {
        [cudaDevAttrMaxThreadsPerBlock] = device->maxThreadsPerBlock,
        [cudaDevAttrMaxBlockDimX] = device->maxThreadsDim[0],
        [cudaDevAttrMaxBlockDimY] = device->maxThreadsDim[1],
        [cudaDevAttrMaxBlockDimZ] = device->maxThreadsDim[2],
        [cudaDevAttrMaxGridDimX] = device->maxGridSize[0],
        [cudaDevAttrMaxGridDimY] = device->maxGridSize[1],
        [cudaDevAttrMaxGridDimZ] = device->maxGridSize[2],
        [cudaDevAttrMaxSharedMemoryPerBlock] = (int)device->sharedMemPerBlock,
        [cudaDevAttrTotalConstantMemory] = (int)device->totalConstMem,
        [cudaDevAttrWarpSize] = device->warpSize,
        [cudaDevAttrMaxPitch] = (int)device->memPitch,
        [cudaDevAttrMaxRegistersPerBlock] = device->regsPerBlock,
        [cudaDevAttrClockRate] = device->clockRate,
        [cudaDevAttrTextureAlignment] = (int)device->textureAlignment,
        [cudaDevAttrGpuOverlap] = device->deviceOverlap,
        [cudaDevAttrMultiProcessorCount] = device->multiProcessorCount,
        [cudaDevAttrCanMapHostMemory] = device->canMapHostMemory,
        [cudaDevAttrConcurrentKernels] = device->concurrentKernels,
        [cudaDevAttrMemoryClockRate] = device->memoryClockRate,
        [cudaDevAttrGlobalMemoryBusWidth] = device->memoryBusWidth,
        [cudaDevAttrL2CacheSize] = device->l2CacheSize,
        [cudaDevAttrMaxThreadsPerMultiProcessor] = device->maxThreadsPerMultiProcessor,
        [cudaDevAttrAsyncEngineCount] = device->asyncEngineCount,
        [cudaDevAttrUnifiedAddressing] = device->unifiedAddressing,
        [cudaDevAttrComputeCapabilityMajor] = device->major,
        [cudaDevAttrComputeCapabilityMinor] = device->minor,
        [cudaDevAttrStreamPrioritiesSupported] = device->streamPrioritiesSupported,
        [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = (int)device->sharedMemPerMultiprocessor,
        [cudaDevAttrMaxRegistersPerMultiprocessor] = device->regsPerMultiprocessor,
        [cudaDevAttrManagedMemory] = device->managedMemory,
        [cudaDevAttrConcurrentManagedAccess] = device->concurrentManagedAccess,
        [cudaDevAttrMaxSharedMemoryPerBlockOptin] = (int)device->sharedMemPerBlockOptin,
        [cudaDevAttrHostRegisterSupported] = device->hostRegisterSupported,
        [cudaDevAttrMaxBlocksPerMultiprocessor] = device->maxBlocksPerMultiProcessor,
        [cudaDevAttrReservedSharedMemoryPerBlock] = (int)device->reservedSharedMemPerBlock,
        [cudaDevAttrMemoryPoolsSupported] = device->memoryPoolsSupported,
        [cudaDevAttrSurfaceAlignment] = (int)device->surfaceAlignment,
        [cudaDevAttrTexturePitchAlignment] = (int)device->texturePitchAlignment,
        [cudaDevAttrGlobalL1CacheSupported] = device->globalL1CacheSupported,
        [cudaDevAttrLocalL1CacheSupported] = device->localL1CacheSupported,
        [cudaDevAttrSingleToDoublePrecisionPerfRatio] = device->singleToDoublePrecisionPerfRatio,
        [cudaDevAttrComputePreemptionSupported] = device->computePreemptionSupported,
        [cudaDevAttrCanUseHostPointerForRegisteredMem] = device->canUseHostPointerForRegisteredMem,
        [cudaDevAttrClusterLaunch] = device->clusterLaunch};
    if ((size_t)attribute >= sizeof values / sizeof *values)
        return errors_set(cudaErrorInvalidValue);
    *value = values[attribute];
    return check_number(number);
}

cudaError_t cudaDeviceGetPCIBusId(char *name, int room, int number)
{
    if (room < 1)
        return errors_set(cudaErrorInvalidValue);
    snprintf(name, (size_t)room, "%04X:%02X:%02X.0", device_properties.pciDomainID,
             device_properties.pciBusID, device_properties.pciDeviceID);
    return check_number(number);
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    if ((size_t)limit >= sizeof limits / sizeof *limits)
        return errors_set(cudaErrorUnsupportedLimit);
    *value = limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    if ((size_t)limit >= sizeof limits / sizeof *limits)
        return errors_set(cudaErrorUnsupportedLimit);
    limits[limit] = value;
    return cudaSuccess;
}

/* No device is its own peer. */
cudaError_t cudaDeviceCanAccessPeer(int *can, int number, int peer)
{
    if (!properties_is_device(number, CALLER) || !properties_is_device(peer, CALLER))
        return errors_set(cudaErrorInvalidDevice);
    *can = 0;
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    properties_is_device(peer, CALLER);
    return errors_set(flags == 0 ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    return errors_set(properties_is_device(peer, CALLER) ? cudaErrorPeerAccessNotEnabled
                                                         : cudaErrorInvalidDevice);
}
