/* Arrays of any type for the tests. They work on a GPU too. */
#ifndef DEVICE_H
#define DEVICE_H

#include "checkers/cuda/arrays.h"
#include "warps.h"

#include <initializer_list>
#include <string.h>

static const int POISON = 1234567891;

/* From least to most. */
static inline size_t seeded_size(size_t least, size_t most)
{
    return least + generator_mix(check_seed() + most) % (most - least + 1);
}

struct sizes {
    size_t each[20];
};

/* On either side of a warp, of two, and of the usual sizes of block. The last two are seeded. */
static inline struct sizes awkward_sizes(void)
{
    const size_t low = seeded_size(66, 998);
    const size_t high = seeded_size(1026, 4097);
    return {{1,   2,   0,   17,   31,   32,   33,   63,    64,  65,
             255, 257, 999, 1023, 1024, 1025, 4098, 17011, low, high}};
}

/* The largest for which warps.h limits what one thread does. */
static const size_t LARGE = 199999;

/* More than 1,024 blocks of 256 threads can cover with one element each. */
static const size_t MANY_BLOCKS = 1025 * 256 + 3;

/* The same elements on both sides, until a kernel changes those on the device. */
template <class Type> struct array {
    size_t count;
    Type *host;
    Type *device;

    /* Element i is element(i). name is a string literal, for messages. */
    template <class Element> array(const char *name, size_t length, Element element) : count(length)
    {
        host = (Type *)malloc(count * sizeof(Type) + 1);
        CHECK(host, "The test could not allocate %zu elements for %s.", count, name);
        for (size_t i = 0; i < count; i++)
            host[i] = (Type)element(i);
        CHECK_CUDA(cudaMalloc(&device, count * sizeof(Type)));
        CHECK_CUDA(cudaMemcpy(device, host, count * sizeof(Type), cudaMemcpyHostToDevice));
#ifdef LABKIT_CUDA_RUNTIME_H
        kernels_name(device, name);
#endif
    }

    array(const char *name, size_t length) : array(name, length, [](size_t) { return POISON; })
    {
    }

    array(const array &) = delete;

    ~array()
    {
        cudaFree(device);
        free(host);
    }

    void download()
    {
        CHECK_CUDA(cudaMemcpy(host, device, count * sizeof(Type), cudaMemcpyDeviceToHost));
    }

    void expect_unchanged(const char *name) const
    {
        Type *now = (Type *)malloc(count * sizeof(Type) + 1);
        CHECK(now, "The test could not allocate a copy of %s.", name);
        CHECK_CUDA(cudaMemcpy(now, device, count * sizeof(Type), cudaMemcpyDeviceToHost));
        CHECK(memcmp(now, host, count * sizeof(Type)) == 0,
              "%s was changed, but it is only an input.", name);
        free(now);
    }
};

/* A seeded number from -limit to limit, for element i of an array of n. */
static inline int random_at(size_t n, size_t i, int limit)
{
    return (int)(generator_mix(generator_mix(check_seed() + n) + i) % (2 * limit + 1)) - limit;
}

template <class Type> const char *remark_on(Type got)
{
    return got == (Type)POISON ? " It was never written." : "";
}

#endif
