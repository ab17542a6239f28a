/* Times your five kernels on a GPU, beside cuBLAS in true FP32. */
#include "checkers/cuda/gpu/events.h"
#include "generator.h"
#include "sgemm.h"
#include "table.h"

#include <math.h>

#ifdef __NVCC__
#include <cublas_v2.h>

static void must_work(cublasStatus_t status)
{
    if (status == CUBLAS_STATUS_SUCCESS)
        return;
    fprintf(stderr, "cuBLAS failed with status %d.\n", (int)status);
    exit(1);
}

/* cuBLAS stores by columns, so it sees each matrix transposed, and is asked for B times A. Its
 * default mode does not round floats for the tensor cores. */
static void sgemm_cublas(struct gemm g)
{
    static cublasHandle_t handle;
    if (!handle) {
        must_work(cublasCreate(&handle));
        must_work(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));
    }
    must_work(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, g.n, g.m, g.k, &g.alpha, g.b, g.n, g.a,
                          g.k, &g.beta, g.c, g.n));
}
#else
void sgemm_cublas(struct gemm g);
#endif

static const int LARGEST_SIDE = 4096;
static const size_t FLOATS = (size_t)(LARGEST_SIDE + 4) * (LARGEST_SIDE + 4);
static const size_t BYTES = FLOATS * sizeof(float);

static const int SIZES = 8;
static const int RUNGS = 5;
static const int TUNED = RUNGS - 1;
static const char *const headings[] = {"side",      "naive", "coalesced", "tiled",
                                       "registers", "tuned", "cuBLAS",    NULL};
static void (*const rungs[RUNGS])(struct gemm) = {sgemm_naive, sgemm_coalesced, sgemm_tiled,
                                                  sgemm_registers, sgemm_tuned};

static float *a, *b, *c;
static float *wanted, *got;

/* Returns TFLOP/s, and leaves C in result. */
static double measure(const char *name, void (*sgemm)(struct gemm), struct gemm g, float *result)
{
    MUST(cudaMemset(c, 0xff, BYTES));
    const double seconds = events_seconds(name, [&] { sgemm(g); });
    MUST(cudaMemcpy(result, c, sizeof(float) * g.m * g.n, cudaMemcpyDeviceToHost));
    return 2.0 * g.m * g.n * g.k / seconds / 1e12;
}

/* Another order of summing rounds differently, by far less than one missing product would show. */
static bool agrees(struct gemm g)
{
    for (int i = 0; i < g.m * g.n; i++)
        if (!(fabsf(got[i] - wanted[i]) <= 1e-6F * (float)g.k))
            return false;
    return true;
}

/* Fills in a rate for each rung from the first, then for cuBLAS. A wrong result gets NaN. */
static void measure_from(int first, int m, int n, int k, double *rates)
{
    const struct gemm g = {m, n, k, 1, a, b, 0, c};
    rates[RUNGS] = measure("cuBLAS", sgemm_cublas, g, wanted);
    for (int rung = first; rung < RUNGS; rung++) {
        const double rate = measure(headings[1 + rung], rungs[rung], g, got);
        rates[rung] = agrees(g) ? rate : NAN;
    }
}

static void print_ratios(int m, int n, int k, const double *rates)
{
    printf("\nWith m = %d, n = %d and k = %d, cuBLAS does %.1f TFLOP/s.\n", m, n, k, rates[RUNGS]);
    for (int rung = 0; rung < RUNGS; rung++)
        if (isnan(rates[rung]))
            printf("  %-10s is unwritten, or its result is wrong\n", headings[1 + rung]);
        else
            printf("  %-10s %5.1f TFLOP/s, %.3f of cuBLAS\n", headings[1 + rung], rates[rung],
                   rates[rung] / rates[RUNGS]);
}

static void print_tuned(int m, int n, int k, double ratio)
{
    printf("  %5d %5d %5d  ", m, n, k);
    if (isnan(ratio))
        puts("unwritten or wrong");
    else
        printf("%.3f\n", ratio);
}

static void print_tuned_squares(const double ratios[SIZES])
{
    printf("\nThe tuned kernel relative to cuBLAS, by m, n and k:\n");
    double product = 1;
    double least = INFINITY;
    for (int size = 0; size < SIZES; size++) {
        const int side = (size + 1) * LARGEST_SIDE / SIZES;
        print_tuned(side, side, side, ratios[size]);
        product *= ratios[size];
        least = fmin(least, ratios[size]);
    }
    if (!isnan(product))
        printf("Their geometric mean is %.3f, and the least is %.3f.\n", pow(product, 1.0 / SIZES),
               least);
}

static void bench_tuned_shapes(void)
{
    static const int shapes[][3] = {{64, 4096, 4096},  {4096, 64, 4096},   {4096, 4096, 64},
                                    {256, 256, 16384}, {1023, 1025, 1021}, {777, 1555, 333}};
    printf("\nThe same for thin, deep and odd shapes:\n");
    for (const int *shape : shapes) {
        double rates[RUNGS + 1];
        measure_from(TUNED, shape[0], shape[1], shape[2], rates);
        print_tuned(shape[0], shape[1], shape[2], rates[TUNED] / rates[RUNGS]);
    }
}

/* From -1 to 1. Zeroes would draw less power, and so might run at a higher clock. */
static float *random_matrix(uint64_t seed)
{
    for (size_t i = 0; i < FLOATS; i++)
        got[i] = (float)(generator_mix(seed * FLOATS + i) % (1 << 24)) / (1 << 23) - 1;
    float *matrix = NULL;
    MUST(cudaMalloc(&matrix, BYTES));
    MUST(cudaMemcpy(matrix, got, BYTES, cudaMemcpyHostToDevice));
    return matrix;
}

int main(void)
{
    MUST(cudaMallocHost(&wanted, BYTES));
    MUST(cudaMallocHost(&got, BYTES));
    a = random_matrix(1);
    b = random_matrix(2);
    MUST(cudaMalloc(&c, BYTES));

    printf(
        "TFLOP/s for square matrices on %s. Each figure is a median, timed with\n"
        "events after a warm-up. A kernel whose result differs from cuBLAS's gets no figure.\n\n",
        events_device().name);
    struct table table = table_open("ladder", headings);
    double row[1 + RUNGS + 1] = {0};
    double *rates = row + 1;
    double ratios[SIZES];
    for (int size = 0; size < SIZES; size++) {
        const int side = (size + 1) * LARGEST_SIDE / SIZES;
        row[0] = side;
        measure_from(0, side, side, side, rates);
        ratios[size] = rates[TUNED] / rates[RUNGS];
        table_row(&table, row);
    }
    table_close(&table);
    print_ratios(LARGEST_SIDE, LARGEST_SIDE, LARGEST_SIDE, rates);

    const int m = LARGEST_SIDE - 3, n = LARGEST_SIDE + 3, k = LARGEST_SIDE - 5;
    measure_from(0, m, n, k, rates);
    print_ratios(m, n, k, rates);

    print_tuned_squares(ratios);
    bench_tuned_shapes();
    return 0;
}
