/* For editors only: what nvcc gives every .cu file, in clang's terms. The declarations are those
 * of the cuda checker. */
#ifndef LABKIT_CUDA_LANGUAGE_H
#define LABKIT_CUDA_LANGUAGE_H

#pragma clang system_header

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#if __clang_major__ < 15
#define __noinline__ /* It is a keyword in later versions. */
#endif

/* <cmath> brings in parts of these, which other standard headers overload for the host alone. */
#include <array>
#include <utility>

/* The checker's headers do not say which side may call a function, so here both may. */
#pragma clang force_cuda_host_device begin
#define __syncthreads labkit_syncthreads /* clang has its own. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include <cuda_runtime.h>

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda_fp16.h>
#undef __syncthreads
#pragma clang force_cuda_host_device end

/* clang reads <<< >>> as a call to one of these, depending on its version. */
extern "C" int cudaConfigureCall(dim3 blocks, dim3 threads, size_t shared_bytes = 0,
                                 cudaStream_t stream = nullptr);
extern "C" int __cudaPushCallConfiguration(dim3 blocks, dim3 threads, size_t shared_bytes = 0,
                                           cudaStream_t stream = nullptr);

#endif
