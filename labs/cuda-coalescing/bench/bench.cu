/* Times your kernels on a GPU, beside cudaMemcpy, and tries your prediction against real strides.
 */
#include "checkers/cuda/gpu/events.h"
#include "generator.h"
#include "particles.h"
#include "predict.h"
#include "scale.h"
#include "table.h"
#include "transpose.h"

static const int LARGEST_SIDE = 8192;
static const size_t FLOATS = (size_t)LARGEST_SIDE * LARGEST_SIDE;
static const size_t BYTES = FLOATS * sizeof(float);
static const int SPOT_CHECKS = 200;

static float *in;
static float *out;
static float *on_host;

/* A kernel that does not do its work would look very fast. source(i) is where out[i] comes from. */
template <class Source>
static void check_result(const char *what, size_t count, float a, float b, Source source)
{
    for (int check = 0; check < SPOT_CHECKS; check++) {
        const size_t i = check == 0 ? count - 1 : generator_mix(check) % count;
        float got = 0;
        MUST(cudaMemcpy(&got, out + i, sizeof got, cudaMemcpyDeviceToHost));
        if (got != a * on_host[source(i)] + b) {
            fprintf(stderr, "%s gives a wrong result. Does `make test` pass?\n", what);
            exit(1);
        }
    }
}

template <class Work> static double gigabytes_a_second(const char *what, size_t bytes, Work work)
{
    MUST(cudaMemset(out, 0xff, BYTES));
    return (double)bytes / events_seconds(what, work) / 1e9;
}

static double time_transpose(const char *what, void (*transpose)(const float *, float *, int, int),
                             int side)
{
    const size_t count = (size_t)side * side;
    const double rate = gigabytes_a_second(what, 2 * count * sizeof(float),
                                           [&] { transpose(in, out, side, side); });
    check_result(what, count, 1, 0, [&](size_t i) { return i % side * side + i / side; });
    return rate;
}

static double time_scale(size_t count)
{
    const double rate = gigabytes_a_second("scale_on_device", 2 * count * sizeof(float),
                                           [&] { scale_on_device(in, out, count, 2, 3); });
    check_result("scale_on_device", count, 2, 3, [](size_t i) { return i; });
    return rate;
}

static void bench_kernels(void)
{
    printf("Gigabytes a second, read and written, for a square matrix of floats. Small ones fit in "
           "the\ncache, or end before the GPU is busy.\n\n");
    static const char *const headings[] = {"side",  "naive",      "tiled", "padded",
                                           "scale", "cudaMemcpy", NULL};
    struct table table = table_open("bandwidth", headings);
    double row[6] = {0};
    for (int side = LARGEST_SIDE / 8; side <= LARGEST_SIDE; side += LARGEST_SIDE / 8) {
        const size_t count = (size_t)side * side;
        row[0] = side;
        row[1] = time_transpose("transpose_naive", transpose_naive, side);
        row[2] = time_transpose("transpose_tiled", transpose_tiled, side);
        row[3] = time_transpose("transpose_padded", transpose_padded, side);
        row[4] = time_scale(count);
        row[5] = events_copy_rate(out, in, count * sizeof(float));
        table_row(&table, row);
    }
    table_close(&table);
    printf("Of cudaMemcpy, at %d: naive %.3f, tiled %.3f, padded %.3f, scale %.3f.\n\n",
           LARGEST_SIDE, row[1] / row[5], row[2] / row[5], row[3] / row[5], row[4] / row[5]);
}

static void bench_layouts(void)
{
    const size_t n = BYTES / sizeof(struct particle);
    const struct swarm swarm = {out,         out + n,     out + 2 * n, out + 3 * n,
                                out + 4 * n, out + 5 * n, out + 6 * n, out + 7 * n};
    MUST(cudaMemcpy(out, in, BYTES, cudaMemcpyDeviceToDevice));
    const double structs =
        events_seconds("particles_fall", [&] { particles_fall((struct particle *)out, n, 1); });
    const double arrays = events_seconds("swarm_fall", [&] { swarm_fall(swarm, n, 1); });
    printf("%zu particles fall in %.0f microseconds as structs, and %.0f as arrays: %.1f times as "
           "fast.\n\n",
           n, structs * 1e6, arrays * 1e6, structs / arrays);
}

/* The sum keeps the loads from being optimised away; it is never negative. */
static __global__ void read_strided(const float *array, size_t mask, size_t stride, float *never)
{
    const size_t first = (size_t)blockIdx.x * blockDim.x * 8 + threadIdx.x;
    float sum = 0;
    for (size_t step = 0; step < 8; step++)
        sum += array[(first + step * blockDim.x) * stride & mask];
    if (sum < 0)
        *never = sum;
}

static void bench_strides(void)
{
    printf("Useful gigabytes a second when lanes read floats at a stride. The prediction is the "
           "rate at\nstride 1 times your predict_useful_share.\n\n");
    static const char *const headings[] = {"stride", "measured", "predicted", NULL};
    struct table table = table_open("stride", headings);
    double best = 0;
    for (int stride = 1; stride <= 64; stride *= 2) {
        const double rate = gigabytes_a_second("read_strided", BYTES, [&] {
            read_strided<<<FLOATS / 2048, 256>>>(in, FLOATS - 1, stride, out);
        });
        best = stride == 1 ? rate : best;
        const double row[] = {(double)stride, rate, best * predict_useful_share(4, 0, stride)};
        table_row(&table, row);
    }
    table_close(&table);
}

int main(void)
{
    on_host = (float *)malloc(BYTES);
    if (!on_host)
        must_succeed(cudaErrorMemoryAllocation, "malloc");
    for (size_t i = 0; i < FLOATS; i++)
        on_host[i] = (float)(generator_mix(i) % 1000000);
    MUST(cudaMalloc(&in, BYTES));
    MUST(cudaMalloc(&out, BYTES));
    MUST(cudaMemcpy(in, on_host, BYTES, cudaMemcpyHostToDevice));

    printf("On %s. Each figure is a median, timed with events.\n\n", events_device().name);
    bench_kernels();
    bench_layouts();
    bench_strides();
    return 0;
}
