/* Runs each of your functions once, for `make counts`, `make profile` and `make sanitize`. With any
 * argument, the sizes leave partial blocks and a short last chunk. */
#include "apart.h"
#include "checkers/cuda/gpu/events.h"
#include "pipeline.h"

static float *on_device(size_t n)
{
    float *array = NULL;
    MUST(cudaMalloc(&array, n * sizeof(float)));
    MUST(cudaMemset(array, 0, n * sizeof(float)));
    return array;
}

static float *on_host(size_t n)
{
    float *array = NULL;
    MUST(pinned_allocate(&array, n));
    for (size_t i = 0; i < n; i++)
        array[i] = 0;
    return array;
}

int main(int argc, char **)
{
    const size_t chunk = argc > 1 ? 1009 : 16384;
    const size_t n = argc > 1 ? 4099 : 2 * chunk;
    const struct job there = {on_device(n), on_device(n), on_device(n), on_device(n), n};
    float *product = on_device(n);
    multiply_kernel<<<(n + 255) / 256, 256>>>(there.a, there.b, product, n);
    add_kernel<<<(n + 255) / 256, 256>>>(product, there.c, there.d, n);
    MUST(fused_launch(there, NULL));
    must_finish("fused.cu");

    const struct job here = {on_host(n), on_host(n), on_host(n), on_host(n), n};
    struct pipeline *pipeline = NULL;
    MUST(pipeline_create(&pipeline, chunk));
    MUST(pipeline_serial(pipeline, here));
    MUST(pipeline_in_turns(pipeline, here));
    MUST(pipeline_in_stages(pipeline, here, NULL));
    must_finish("pipeline.cu");
    pipeline_destroy(pipeline);
    return 0;
}
