/* compare calculator | sizes | tables | budgets
 * Compares this lab, for autograder/tests/occupancy.bats, with the CUDA Toolkit's host-only
 * calculator. It exits 1 at the first difference. Without the toolkit's header it only fails, so
 * that it can be linted. */
#if __has_include(<cuda_occupancy.h>)

#include "tests/budgets.h"
#include "tests/expected.h"

#include <cuda_occupancy.h>
#include <err.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static const cudaOccDeviceState state = {.carveoutConfig = SHAREDMEM_CARVEOUT_DEFAULT};
static long compared;

static cudaOccDeviceProp device_of(const struct gpu *gpu)
{
    return (cudaOccDeviceProp){.computeMajor = gpu->capability / 10,
                               .computeMinor = gpu->capability % 10,
                               .maxThreadsPerBlock = MOST_BLOCK_THREADS,
                               .maxThreadsPerMultiprocessor = gpu->threads,
                               .regsPerBlock = SM_REGISTERS,
                               .regsPerMultiprocessor = SM_REGISTERS,
                               .warpSize = WARP_THREADS,
                               .sharedMemPerBlock = (size_t)48 * 1024,
                               .sharedMemPerMultiprocessor = gpu->shared_bytes,
                               .numSms = 1,
                               .sharedMemPerBlockOptin = gpu->shared_bytes - gpu->reserved_bytes,
                               .reservedSharedMemPerBlock = gpu->reserved_bytes};
}

/* A kernel that has been allowed all the shared memory that there is. */
static cudaOccFuncAttributes kernel_of(const struct gpu *gpu, int registers)
{
    return (cudaOccFuncAttributes){.maxThreadsPerBlock = MOST_BLOCK_THREADS,
                                   .numRegs = registers,
                                   .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
                                   .maxDynamicSharedSizeBytes = gpu->shared_bytes,
                                   .numBlockBarriers = 1};
}

static struct occupancy toolkit_occupancy(const struct gpu *gpu, struct block block)
{
    const cudaOccDeviceProp device = device_of(gpu);
    const cudaOccFuncAttributes kernel = kernel_of(gpu, block.registers);
    cudaOccResult result;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, block.threads,
                                                block.shared_bytes) != CUDA_OCC_SUCCESS)
        errx(1, "the toolkit refuses the figures of the %s", gpu->name);
    const int blocks = result.activeBlocksPerMultiprocessor;
    const int warps = blocks * ((block.threads + WARP_THREADS - 1) / WARP_THREADS);
    const unsigned factors = result.limitingFactors;
    return (struct occupancy){blocks, warps, 100.0 * warps * WARP_THREADS / gpu->threads,
                              (factors & OCC_LIMIT_WARPS ? BY_THREADS : 0) |
                                  (factors & OCC_LIMIT_BLOCKS ? BY_BLOCKS : 0) |
                                  (factors & OCC_LIMIT_REGISTERS ? BY_REGISTERS : 0) |
                                  (factors & OCC_LIMIT_SHARED_MEMORY ? BY_SHARED : 0)};
}

static void compare(const struct gpu *gpu, struct block block, struct occupancy ours)
{
    const struct occupancy theirs = toolkit_occupancy(gpu, block);
    if (ours.blocks != theirs.blocks || ours.warps != theirs.warps ||
        !(fabs(ours.percent - theirs.percent) < 0.06) || ours.limiters != theirs.limiters)
        errx(1, "%s, {%d, %d, %d}: the lab has {%d, %d, %g, %u}, the toolkit {%d, %d, %g, %u}",
             gpu->name, block.threads, block.registers, block.shared_bytes, ours.blocks, ours.warps,
             ours.percent, ours.limiters, theirs.blocks, theirs.warps, theirs.percent,
             theirs.limiters);
    compared++;
}

/* The toolkit's callback has no argument for context. */
static struct choice asked;

static size_t shared_for(int threads)
{
    return asked.fixed_bytes + (size_t)asked.thread_bytes * threads;
}

static void compare_size(struct choice choice)
{
    const cudaOccDeviceProp device = device_of(choice.gpu);
    const cudaOccFuncAttributes kernel = kernel_of(choice.gpu, choice.registers);
    int grid;
    int size = -1;
    asked = choice;
    if (cudaOccMaxPotentialOccupancyBlockSize(&grid, &size, &device, &kernel, &state, shared_for,
                                              0) != CUDA_OCC_SUCCESS ||
        size != choice.best_size)
        errx(1, "%s, %d registers, %d + %d bytes a thread: the lab has %d, the toolkit %d",
             choice.gpu->name, choice.registers, choice.fixed_bytes, choice.thread_bytes,
             choice.best_size, size);
    compared++;
}

static void sweep_calculator(const struct gpu *gpu)
{
    for (int threads = 1; threads <= MOST_BLOCK_THREADS + 64; threads++) {
        for (int registers = 1; registers <= 255; registers++) {
            for (int bytes = 0; bytes < 100000; bytes = 5 * bytes + 3001) {
                const struct block block = {threads, registers, bytes};
                compare(gpu, block, occupancy_of(gpu, block));
            }
        }
    }
    for (int bytes = 0; bytes <= gpu->shared_bytes + 1024; bytes++) {
        const struct block block = {32, 32, bytes};
        compare(gpu, block, occupancy_of(gpu, block));
    }
}

static void sweep_sizes(const struct gpu *gpu)
{
    for (int registers = 1; registers <= 255; registers++)
        for (int fixed = 0; fixed < 300000; fixed = 3 * fixed + 1000)
            for (int each = 0; each < 5000; each = 2 * each + 12)
                compare_size((struct choice){gpu, registers, fixed, each,
                                             best_block_size(gpu, registers, fixed, each), 0});
}

static void check_tables(void)
{
    const struct example *const examples[] = {BY_SIZE, BY_REGISTER_COUNT, BY_SHARED_BYTES,
                                              BY_EVERYTHING};
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++)
        for (const struct example *row = examples[i]; row->gpu; row++)
            compare(row->gpu, row->block, row->expected);

    const struct choice *const choices[] = {WITHOUT_SHARED, WITH_SHARED};
    for (size_t i = 0; i < sizeof choices / sizeof choices[0]; i++) {
        for (const struct choice *row = choices[i]; row->gpu; row++) {
            compare_size(*row);
            const int size = row->best_size;
            const struct block block = {size, row->registers, (int)shared_for(size)};
            if (row->warps != (size ? toolkit_occupancy(row->gpu, block).warps : 0))
                errx(1, "%s: blocks of %d do not give %d warps", row->gpu->name, size, row->warps);
        }
    }
}

static bool fills(const struct gpu *gpu, int threads, int bytes)
{
    const struct block block = {threads, 32, bytes};
    return bytes >= 0 && toolkit_occupancy(gpu, block).warps * WARP_THREADS == gpu->threads;
}

/* A size that cannot fill an H100 has no budget anywhere. */
static void check_budgets(int gpu)
{
    for (int threads = WARP_THREADS; threads <= MOST_BLOCK_THREADS; threads += WARP_THREADS) {
        const int budget = shared_budget(gpu, threads);
        const bool possible = fills(&H100, threads, 0) && fills(GPUS[gpu], threads, 0);
        const bool exact =
            fills(GPUS[gpu], threads, budget) && !fills(GPUS[gpu], threads, budget + 1);
        if (possible ? !exact : budget != -1)
            errx(1, "%s: %d is not the budget of %d threads", GPUS[gpu]->name, budget, threads);
        compared++;
    }
}

int main(int count, char **arguments)
{
    const char *what = count == 2 ? arguments[1] : "";
    if (strcmp(what, "tables") == 0)
        check_tables();
    for (int gpu = 0; gpu < GPU_COUNT; gpu++) {
        if (strcmp(what, "calculator") == 0)
            sweep_calculator(GPUS[gpu]);
        if (strcmp(what, "sizes") == 0)
            sweep_sizes(GPUS[gpu]);
        if (strcmp(what, "budgets") == 0)
            check_budgets(gpu);
    }
    if (compared == 0)
        errx(2, "usage: compare calculator | sizes | tables | budgets");
    printf("%ld cases agree\n", compared);
    return 0;
}

#else

int main(void)
{
    return 2;
}

#endif
