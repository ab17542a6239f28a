/* Launches, and the attributes of kernels. */
#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/execution/grid.h"
#include "checkers/cuda/state/regions.h"
#include "checkers/cuda/state/registers.h"
#include "errors.h"
#include "program_exit.h"
#include "properties.h"
#include "queues.h"

#include <sys/param.h>

/* The dynamic shared memory that cudaFuncSetAttribute has allowed each kernel. */
static struct allowance {
    const void *kernel;
    size_t bytes;
} * allowances;
static size_t allowance_count;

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
    program_exit_note_kernel();
    const struct allowance *allowance = allowance_of(kernel);
    const size_t static_bytes = registers_static_shared(kernel);
    const size_t usual_bytes = USUAL_SHARED_BYTES - MIN(static_bytes, USUAL_SHARED_BYTES);
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = static_bytes,
        .maxThreadsPerBlock = (int)registers_max_threads(kernel),
        .numRegs = (int)MAX(registers_at_least(kernel), 32),
        .ptxVersion = 10 * device_properties.major,
        .binaryVersion = 10 * device_properties.major,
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
        if (grid[i] > (unsigned)device_properties.maxGridSize[i])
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
    undefined_settle_host();
    program_exit_note_kernel();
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
        queues_end((size_t)(bytes_asked_for() - before), false, launch);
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

void kernels_interleave_warps(void)
{
    gpu.is_interleaved = true;
}
