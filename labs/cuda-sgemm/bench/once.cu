/* Launches each of your kernels once, for `make counts`, `make profile` and `make sanitize`. With
 * any argument, the tiles are partial: with rows that are aligned, that are not, and a long k. */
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
        launch_each(33, 68, 300);
    } else {
        launch_each(256, 256, 32);
    }
    return 0;
}
