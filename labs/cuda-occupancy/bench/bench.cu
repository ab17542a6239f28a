/* What occupancy buys: a copy at each occupancy, the blur before and after, a kernel that is forced
 * to fit, and the tuner's times. ptxas.txt is the compiler's report on this file, and extern "C"
 * keeps the names readable there. */
#include "blur.h"
#include "checkers/cuda/gpu/events.h"
#include "fade.h"
#include "table.h"

#include <math.h>

enum {
    SIDE = 8192,
    PIXELS = SIDE * SIDE,
    COPY_THREADS = 128
};

enum {
    TILE_WIDTH = 64,
    BANDS = 1,
    BAND_HEIGHT = 128
};

enum {
    THREADS = TILE_WIDTH * BANDS,
    TILE_HEIGHT = BANDS * BAND_HEIGHT,
    PATCH_WIDTH = TILE_WIDTH + 2 * BLUR_RADIUS,
    PATCH_HEIGHT = TILE_HEIGHT + 2 * BLUR_RADIUS
};

/* The kernel of blur.cu, as it was handed out. */
extern "C" __global__ void blur_original(float *out, const float *in, int width, int height)
{
    __shared__ float patch[PATCH_HEIGHT][PATCH_WIDTH];
    const int left = blockIdx.x * TILE_WIDTH;
    const int top = blockIdx.y * TILE_HEIGHT;
    for (unsigned i = threadIdx.x; i < PATCH_HEIGHT * PATCH_WIDTH; i += THREADS) {
        const int row = i / PATCH_WIDTH;
        const int column = i % PATCH_WIDTH;
        const int x = left + column - BLUR_RADIUS;
        const int y = top + row - BLUR_RADIUS;
        patch[row][column] = x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0;
    }
    __syncthreads();

    const int column = threadIdx.x % TILE_WIDTH;
    const int first_row = threadIdx.x / TILE_WIDTH * BAND_HEIGHT;
    float row_sums[BLUR_SPAN] = {0}; /* Those of the last few rows. */
#pragma unroll
    for (int step = 0; step < BAND_HEIGHT + 2 * BLUR_RADIUS; step++) {
        float sum = 0;
        for (int across = 0; across < BLUR_SPAN; across++)
            sum += patch[first_row + step][column + across];
        row_sums[step % BLUR_SPAN] = sum;

        const int y = top + first_row + step - 2 * BLUR_RADIUS;
        if (step >= 2 * BLUR_RADIUS && left + column < width && y < height) {
            float total = row_sums[0];
            for (int i = 1; i < BLUR_SPAN; i++)
                total += row_sums[i];
            out[y * width + left + column] = total * (1.0F / (BLUR_SPAN * BLUR_SPAN));
        }
    }
}

/* This one is here only for its report. */
extern "C" __global__ void tally(int *out, const unsigned *in, int count)
{
    int seen[32] = {0};
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        seen[in[i] % 32]++;
    out[threadIdx.x] = seen[threadIdx.x % 32];
}

enum {
    STIR_THREADS = 256,
    STIR_VALUES = 56,
    STIR_ROUNDS = 8
};

/* Each thread keeps STIR_VALUES floats in hand, and needs every one of them in each round. */
static __device__ __forceinline__ void stir_values(float *out, const float *in)
{
    const size_t first = (size_t)blockIdx.x * STIR_THREADS * STIR_VALUES + threadIdx.x;
    float values[STIR_VALUES];
#pragma unroll
    for (size_t i = 0; i < STIR_VALUES; i++)
        values[i] = in[first + i * STIR_THREADS];
#pragma unroll 1
    for (int round = 0; round < STIR_ROUNDS; round++) {
#pragma unroll
        for (size_t i = 0; i < STIR_VALUES; i++)
            values[i] = 0.5F * values[i] + values[(i + 7) % STIR_VALUES];
    }
#pragma unroll
    for (size_t i = 0; i < STIR_VALUES; i++)
        out[first + i * STIR_THREADS] = values[i];
}

extern "C" __global__ void stir(float *out, const float *in)
{
    stir_values(out, in);
}

#if __CUDA_ARCH__ == 750
#define SM_THREADS 1024
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ / 100 == 10
#define SM_THREADS 2048
#else
#define SM_THREADS 1536
#endif

/* The same work, but the compiler must use so few registers that the blocks fill an SM. */
extern "C" __global__ void __launch_bounds__(STIR_THREADS, SM_THREADS / STIR_THREADS)
    stir_capped(float *out, const float *in)
{
    stir_values(out, in);
}

/* A thread starts all of its loads before it needs the first, so they wait side by side. */
template <int LOADS> static __global__ void copy(float *out, const float *in)
{
    const int chunk = LOADS * COPY_THREADS;
#pragma unroll 1
    for (int first = blockIdx.x * chunk + threadIdx.x; first < PIXELS; first += gridDim.x * chunk) {
        float values[LOADS];
#pragma unroll
        for (int i = 0; i < LOADS; i++)
            values[i] = in[first + i * COPY_THREADS];
#pragma unroll
        for (int i = 0; i < LOADS; i++)
            out[first + i * COPY_THREADS] = values[i];
    }
}

struct arrays {
    float *out;
    float *in;
    double ceiling;
};

struct fit {
    double registers;
    double stack_bytes;
    double percent;
};

static struct fit fit_of([[maybe_unused]] const void *kernel, [[maybe_unused]] int threads)
{
    struct fit fit = {};
#ifdef __NVCC__
    cudaFuncAttributes needs;
    int blocks;
    MUST(cudaFuncGetAttributes(&needs, kernel));
    MUST(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0));
    fit = {(double)needs.numRegs, (double)needs.localSizeBytes,
           100.0 * blocks * threads / events_device().maxThreadsPerMultiProcessor};
#endif
    return fit;
}

template <class Work> static double rate(const char *what, double floats, Work work)
{
    return 2 * floats * sizeof(float) / events_seconds(what, work) / 1e9;
}

/* The grid sets the occupancy: it has only so many blocks for each SM, and they loop. */
template <int LOADS> static double copy_rate(struct arrays arrays, int blocks, double percent)
{
    if (fit_of((const void *)copy<LOADS>, COPY_THREADS).percent < percent)
        return NAN;
    return rate("copy", PIXELS,
                [&] { copy<LOADS><<<blocks, COPY_THREADS>>>(arrays.out, arrays.in); });
}

static void time_copies(struct arrays arrays, const cudaDeviceProp &device)
{
    puts("A copy in which each thread has 1, 4 or 16 loads under way, against occupancy in "
         "percent.");
    static const char *const headings[] = {"occupancy", "1 load",     "4 loads",
                                           "16 loads",  "cudaMemcpy", NULL};
    struct table table = table_open("bandwidth", headings);
    const int most = device.maxThreadsPerMultiProcessor / COPY_THREADS;
    for (int on_each = 1; on_each <= most; on_each += on_each < 4 ? 1 : 2) {
        const int blocks = on_each * device.multiProcessorCount;
        const double percent = 100.0 * on_each / most;
        const double row[] = {percent, copy_rate<1>(arrays, blocks, percent),
                              copy_rate<4>(arrays, blocks, percent),
                              copy_rate<16>(arrays, blocks, percent), arrays.ceiling};
        table_row(&table, row);
    }
    table_close(&table);
}

static void time_blurs(struct arrays arrays)
{
    puts("The blur as it was handed out, and yours.");
    static const char *const headings[] = {"original", "yours", "cudaMemcpy", NULL};
    struct table table = table_open("blur", headings);
    const dim3 grid(SIDE / TILE_WIDTH, SIDE / TILE_HEIGHT);
    const auto original = [&] {
        blur_original<<<grid, THREADS>>>(arrays.out, arrays.in, SIDE, SIDE);
    };
    const auto yours = [&] { blur(arrays.out, arrays.in, SIDE, SIDE); };
    const double row[] = {rate("blur_original", PIXELS, original), rate("blur", PIXELS, yours),
                          arrays.ceiling};
    table_row(&table, row);
    table_close(&table);
}

static void time_stirs(struct arrays arrays)
{
    puts("The kernels stir and stir_capped.");
    static const char *const headings[] = {"registers", "stack bytes", "occupancy", "GB/s", NULL};
    struct table table = table_open("spills", headings);
    const int blocks = PIXELS / (STIR_THREADS * STIR_VALUES);
    void (*const kernels[])(float *, const float *) = {stir, stir_capped};
    for (const auto kernel : kernels) {
        const struct fit fit = fit_of((const void *)kernel, STIR_THREADS);
        const auto work = [&] { kernel<<<blocks, STIR_THREADS>>>(arrays.out, arrays.in); };
        const double row[] = {fit.registers, fit.stack_bytes, fit.percent,
                              rate("stir", (double)blocks * STIR_THREADS * STIR_VALUES, work)};
        table_row(&table, row);
    }
    table_close(&table);
}

static void time_fades(struct arrays arrays)
{
    puts("What your fade_timed says of each side, in one call.");
    static const int sides[] = {4, 8, 16, 32, 48};
    for (const int side : sides) {
        float milliseconds = 0;
        const cudaError_t error =
            fade_timed(arrays.out, arrays.in, SIDE, SIDE, side, &milliseconds);
        if (error == cudaSuccess)
            printf("  %2d by %-2d  %.3f ms\n", side, side, milliseconds);
        else
            printf("  %2d by %-2d  failed: %s\n", side, side, cudaGetErrorString(error));
    }
    putchar('\n');
}

int main(void)
{
    const cudaDeviceProp device = events_device();
    const size_t bytes = sizeof(float) * PIXELS;
    struct arrays arrays;
    MUST(cudaMalloc(&arrays.out, bytes));
    MUST(cudaMalloc(&arrays.in, bytes));
    MUST(cudaMemset(arrays.in, 0x3c, bytes));
    arrays.ceiling = events_copy_rate(arrays.out, arrays.in, bytes);

    printf("%s, %d by %d floats. Rates are GB/s, read and written.\n\n", device.name, SIDE, SIDE);
    time_copies(arrays, device);
    time_blurs(arrays);
    time_stirs(arrays);
    time_fades(arrays);
    MUST(cudaFree(arrays.out));
    MUST(cudaFree(arrays.in));
    return 0;
}
