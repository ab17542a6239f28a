/* Arrays on the device, and the call under test. They work on a GPU too. */
#ifndef DEVICE_H
#define DEVICE_H

#include "bicliques.h"
#include "checkers/cuda/arrays.h"

#include <vector>

/* Owns the arrays of one case. */
struct device_arrays {
    struct array {
        const char *name;
        void *device;
        const void *input; /* What it must still hold at the end, or NULL. */
        size_t bytes;
    };
    std::vector<array> all;

    /* name is a string literal, for messages. */
    void *unwritten(const char *name, size_t bytes)
    {
        void *device = NULL;
        CHECK_CUDA(cudaMalloc(&device, bytes));
#ifdef LABKIT_CUDA_RUNTIME_H
        kernels_name(device, name);
#endif
        all.push_back({name, device, NULL, bytes});
        return device;
    }

    template <class Type> Type *output(const char *name, const std::vector<Type> &host)
    {
        void *device = unwritten(name, host.size() * sizeof(Type));
        CHECK_CUDA(cudaMemcpy(device, host.data(), all.back().bytes, cudaMemcpyHostToDevice));
        return (Type *)device;
    }

    /* host must not change before the call has been made. */
    template <class Type> const Type *input(const char *name, const std::vector<Type> &host)
    {
        const Type *device = output(name, host);
        all.back().input = host.data();
        return device;
    }

    /* The checker's counts are then those of this call. */
    template <class Call> void run(Call call) const
    {
        run_on_device(call);
#ifdef LABKIT_CUDA_RUNTIME_H
        const struct stream_counts counts = streams_counts();
        CHECK(counts.most_device_bytes == 0,
              "It allocates %zu bytes on the device. Use only the memory that it is given.",
              counts.most_device_bytes);
#endif
        for (const array &each : all)
            CHECK(!each.input || memcmp(download((char *)each.device, each.bytes).data(),
                                        each.input, each.bytes) == 0,
                  "It changes %s, which is only an input.", each.name);
    }

    template <class Type> static std::vector<Type> download(const Type *device, size_t count)
    {
        std::vector<Type> host(count);
        CHECK_CUDA(cudaMemcpy(host.data(), device, count * sizeof(Type), cudaMemcpyDeviceToHost));
        return host;
    }

    ~device_arrays()
    {
        for (const array &each : all)
            cudaFree(each.device);
    }
};

#endif
