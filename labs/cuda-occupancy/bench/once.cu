/* Runs each of your kernels on a small image, for make counts, make profile and make sanitize. */
#include "blur.h"
#include "checkers/cuda/gpu/events.h"
#include "checkers/cuda/kernels.h"
#include "fade.h"
#include "limiters.h"

#include <string.h>

/* Only the cuda checker can tell the shape of a launch that has been made. */
static void print_occupancy(void)
{
#ifndef __NVCC__
    const struct kernel_launches launch = kernels_launches();
    const struct block block = {(int)launch.threads_in_block, 32, (int)launch.shared_bytes};
    printf("A block of blur has %d threads and %d shared bytes. At %d registers, your calculator "
           "says:\n",
           block.threads, block.shared_bytes, block.registers);
    for (const struct gpu *gpu : GPUS) {
        const struct occupancy fit = occupancy_of(gpu, block);
        printf("  %-8s  %2d blocks  %3.0f%%  limited by %s\n", gpu->name, fit.blocks, fit.percent,
               limiter_names(fit.limiters).text);
    }
    putchar('\n');
#endif
}

int main(int count, char **arguments)
{
    const bool awkward = count > 1 && strcmp(arguments[1], "awkward") == 0;
    const int width = awkward ? 331 : 512;
    const int height = awkward ? 203 : 384;
    const size_t bytes = sizeof(float) * width * height;
    float *in;
    float *out;
    MUST(cudaMalloc(&in, bytes));
    MUST(cudaMalloc(&out, bytes));
    MUST(cudaMemset(in, 0, bytes));

    float milliseconds;
    MUST(fade_timed(out, in, width, height, 16, &milliseconds));
    blur(out, in, width, height);
    must_finish("blur");
    print_occupancy();

    MUST(cudaFree(in));
    MUST(cudaFree(out));
    return 0;
}
