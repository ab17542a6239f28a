/* Launches each of your kernels once, for `make counts`, `make profile` and `make sanitize`. With
 * any argument, it does so twice with partial tiles: on rows that are aligned, and that are not. */
#include "checkers/cuda/gpu/events.h"
#include "sgemm.h"

#include <initializer_list>

static float *zeroes(int rows, int columns)
{
    const size_t bytes = sizeof(float) * rows * columns;
    float *matrix = NULL;
    MUST(cudaMalloc(&matrix, bytes));
    MUST(cudaMemset(matrix, 0, bytes));
    return matrix;
}

static void launch_each(int m, int n, int k)
{
    const struct gemm g = {m, n, k, 1, zeroes(m, k), zeroes(k, n), 0, zeroes(m, n)};
    for (auto sgemm : {sgemm_naive, sgemm_coalesced, sgemm_tiled, sgemm_registers, sgemm_tuned}) {
        sgemm(g);
        must_finish("A kernel");
    }
}

int main(int argc, char **)
{
    if (argc > 1) {
        launch_each(130, 132, 68);
        launch_each(131, 133, 67);
    } else {
        launch_each(256, 256, 32);
    }
    return 0;
}
