/* Lecture programs for bench-checkers.sh. Usage: bench-cuda KIND SIZE
 * Each prints how long its launches took, and exits 1 if the result is wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

constexpr int TILE = 16;
constexpr int THREADS = 256;
constexpr int TIME_STEPS = 1000;

__global__ void naive(const float *a, const float *b, float *c, int n)
{
    const int column = blockIdx.x * TILE + threadIdx.x;
    const int row = blockIdx.y * TILE + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

__global__ void tiled(const float *a, const float *b, float *c, int n)
{
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int column = blockIdx.x * TILE + x;
    const int row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void add(const float *a, const float *b, float *c, int n)
{
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

__global__ void total(const float *a, double *sum, int n)
{
    __shared__ float parts[THREADS];
    const int own = threadIdx.x;
    const int i = blockIdx.x * THREADS + own;
    parts[own] = i < n ? a[i] : 0;
    for (int half = THREADS / 2; half >= 32; half /= 2) {
        __syncthreads();
        if (own < half)
            parts[own] += parts[own + half];
    }
    if (own >= 32)
        return;
    float part = parts[own];
    for (int distance = 16; distance > 0; distance /= 2)
        part += __shfl_down_sync(~0U, part, distance);
    if (own == 0)
        atomicAdd(sum, (double)part);
}

/* Each step adds 1 to a field that is the same everywhere. */
__global__ void spread(const float *from, float *to, int n)
{
    const int x = blockIdx.x * TILE + threadIdx.x;
    const int y = blockIdx.y * TILE + threadIdx.y;
    const int i = y * n + x;
    if (x == 0 || y == 0 || x == n - 1 || y == n - 1)
        to[i] = from[i] + 1;
    else
        to[i] = (from[i - 1] + from[i + 1] + from[i - n] + from[i + n]) / 4 + 1;
}

__global__ void increment(float *count)
{
    *count += 1;
}

static double seconds_now()
{
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double started_at;

static void stop_clock()
{
    cudaDeviceSynchronize();
    printf("launches took %f\n", seconds_now() - started_at);
}

/* Element i is i modulo the period. The clock starts again. */
static float *repeating(int count, int period)
{
    float *values = new float[count];
    for (int i = 0; i < count; i++)
        values[i] = (float)(i % period);
    float *array;
    cudaMalloc(&array, count * sizeof(float));
    cudaMemcpy(array, values, count * sizeof(float), cudaMemcpyHostToDevice);
    delete[] values;
    started_at = seconds_now();
    return array;
}

template <class Expected> static bool holds(const float *array, int count, Expected expected)
{
    float *values = new float[count];
    cudaMemcpy(values, array, count * sizeof(float), cudaMemcpyDeviceToHost);
    int right = 0;
    while (right < count && values[right] == (float)expected(right))
        right++;
    delete[] values;
    return right == count;
}

/* The inputs repeat, so the product has only 3 by 5 different elements. */
static bool multiply(void (*kernel)(const float *, const float *, float *, int), int n)
{
    int products[3][5] = {};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 5; column++)
            for (int k = 0; k < n; k++)
                products[row][column] += (row * n + k) % 3 * ((k * n + column) % 5);
    float *c;
    cudaMalloc(&c, sizeof(float) * n * n);
    const float *a = repeating(n * n, 3);
    const float *b = repeating(n * n, 5);
    kernel<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
    stop_clock();
    return holds(c, n * n, [&](int i) { return products[i / n % 3][i % n % 5]; });
}

static bool add_vectors(int n)
{
    float *c;
    cudaMalloc(&c, n * sizeof(float));
    const float *a = repeating(n, 3);
    const float *b = repeating(n, 5);
    add<<<(n + THREADS - 1) / THREADS, THREADS>>>(a, b, c, n);
    stop_clock();
    return holds(c, n, [](int i) { return i % 3 + i % 5; });
}

static bool reduce(int n)
{
    double *sum;
    cudaMallocManaged(&sum, sizeof *sum);
    *sum = 0;
    const float *a = repeating(n, 2);
    total<<<(n + THREADS - 1) / THREADS, THREADS>>>(a, sum, n);
    stop_clock();
    return (int)*sum == n / 2;
}

static bool step_in_time(int n)
{
    float *const fields[] = {repeating(n * n, 1), repeating(n * n, 1)};
    for (int step = 0; step < TIME_STEPS; step++)
        spread<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(fields[step % 2],
                                                               fields[1 - step % 2], n);
    stop_clock();
    return holds(fields[TIME_STEPS % 2], n * n, [](int) { return TIME_STEPS; });
}

static bool launch_often(int launches)
{
    float *count = repeating(1, 1);
    for (int i = 0; i < launches; i++)
        increment<<<1, 1>>>(count);
    stop_clock();
    return holds(count, 1, [&](int) { return launches; });
}

int main(int argc, char **argv)
{
    const char *kind = argc == 3 ? argv[1] : "";
    const int n = argc == 3 ? atoi(argv[2]) : 0;
    const bool is_right = strcmp(kind, "naive") == 0      ? multiply(naive, n)
                          : strcmp(kind, "tiled") == 0    ? multiply(tiled, n)
                          : strcmp(kind, "add") == 0      ? add_vectors(n)
                          : strcmp(kind, "launches") == 0 ? launch_often(n)
                          : strcmp(kind, "reduce") == 0
                              ? reduce(n)
                              : strcmp(kind, "stencil") == 0 && step_in_time(n);
    return !is_right;
}
