/* Arrays for the tests of CUDA labs. They work under the cuda checker and on a GPU alike. */
#ifndef LABKIT_ARRAYS_H
#define LABKIT_ARRAYS_H

#include "check.h"
#include "generator.h"
#include "kernels.h"
#include "streams.h"

#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CHECK_CUDA(call)                                                                           \
    do {                                                                                           \
        const cudaError_t error = (call);                                                          \
        CHECK(error == cudaSuccess, "%s gave the error \"%s\".", #call,                            \
              cudaGetErrorString(error));                                                          \
    } while (0)

/* The same floats on both sides, until a kernel changes those on the device. */
struct floats {
    size_t count;
    float *host;
    float *device;
};

/* name is a string literal, for messages. */
static inline struct floats floats_upload(const char *name, float *host, size_t count)
{
    struct floats array = {count, host, NULL};
    CHECK_CUDA(cudaMalloc(&array.device, count * sizeof(float)));
    CHECK_CUDA(cudaMemcpy(array.device, host, count * sizeof(float), cudaMemcpyHostToDevice));
#ifdef LABKIT_CUDA_RUNTIME_H
    kernels_name(array.device, name);
#else
    (void)name;
#endif
    return array;
}

/* All NaN. The caller frees it. */
static inline float *floats_on_host(size_t count)
{
    float *host = (float *)malloc(count * sizeof(float) + 1);
    CHECK(host, "The test could not allocate %zu floats.", count);
    for (size_t i = 0; i < count; i++)
        host[i] = NAN;
    return host;
}

/* Whole numbers from -limit to limit, over `divisor`. If that is a power of two, sums and products
 * are exact in any order, and yet an int cannot hold them. */
static inline struct floats floats_fractions(const char *name, size_t count, uint32_t limit,
                                             float divisor, struct generator *numbers)
{
    float *host = floats_on_host(count);
    for (size_t i = 0; i < count; i++)
        host[i] = ((float)generator_below(numbers, 2 * limit + 1) - (float)limit) / divisor;
    return floats_upload(name, host, count);
}

static inline struct floats floats_random(const char *name, size_t count, uint32_t limit,
                                          struct generator *numbers)
{
    return floats_fractions(name, count, limit, 1, numbers);
}

/* All NaN, for an output. */
static inline struct floats floats_poisoned(const char *name, size_t count)
{
    return floats_upload(name, floats_on_host(count), count);
}

/* Waits for the kernels, which must have been launched without error, and returns what is now on
 * the device. The caller frees it. */
static inline float *floats_download(const struct floats *array)
{
    CHECK_CUDA(cudaGetLastError());
    CHECK_CUDA(cudaDeviceSynchronize());
    float *result = floats_on_host(array->count);
    CHECK_CUDA(
        cudaMemcpy(result, array->device, array->count * sizeof(float), cudaMemcpyDeviceToHost));
    return result;
}

static inline void floats_expect_unchanged(const char *name, const struct floats *array)
{
    float *now = floats_download(array);
    CHECK(memcmp(now, array->host, array->count * sizeof(float)) == 0,
          "%s was changed, but it is only an input.", name);
    free(now);
}

static inline void floats_free(struct floats *array)
{
    CHECK_CUDA(cudaFree(array->device));
    free(array->host);
}

/* Makes the call and waits for its kernels. The checker's counts are then those of this call.
 * Unless it is inline, g++ keeps it even unused, and every test would need every student file. */
template <class Call> static inline void run_on_device(Call call)
{
#ifdef LABKIT_CUDA_RUNTIME_H
    kernels_reset();
    streams_reset({});
#endif
    call();
    CHECK_CUDA(cudaGetLastError());
    CHECK_CUDA(cudaDeviceSynchronize());
#ifdef LABKIT_CUDA_RUNTIME_H
    const struct stream_counts counts = streams_counts();
    CHECK(counts.bytes[ENGINE_DOWN] == 0 && counts.host_accesses == 0,
          "It moves data to memory that the host can read. Do all of the work on the GPU.");
#endif
}

#endif
