/* Launches each of your kernels once, for `make counts`, `make profile` and `make sanitize`. With
 * any argument, the sizes leave partial blocks. */
#include "checkers/cuda/gpu/events.h"
#include "particles.h"
#include "scale.h"
#include "transpose.h"

static float *zeroes(size_t count)
{
    float *array = NULL;
    MUST(cudaMalloc(&array, count * sizeof(float)));
    MUST(cudaMemset(array, 0, count * sizeof(float)));
    return array;
}

int main(int argc, char **)
{
    const int rows = argc > 1 ? 131 : 512;
    const int columns = argc > 1 ? 67 : 512;
    const size_t count = (size_t)rows * columns;
    float *in = zeroes(count);
    float *out = zeroes(count);
    scale_on_device(in, out, count, 2, 3);
    must_finish("scale_on_device");

    const size_t n = count / 8;
    struct particle *particles = (struct particle *)zeroes(8 * n);
    const struct swarm swarm = {zeroes(n), zeroes(n), zeroes(n), zeroes(n),
                                zeroes(n), zeroes(n), zeroes(n), zeroes(n)};
    particles_fall(particles, n, 1);
    particles_to_swarm(particles, swarm, n);
    swarm_fall(swarm, n, 1);
    must_finish("particles.cu");

    transpose_naive(in, out, rows, columns);
    transpose_tiled(in, out, rows, columns);
    transpose_padded(in, out, rows, columns);
    must_finish("transpose.cu");
    return 0;
}
