/* Prints the compute capability of the first GPU, as in "90", or else why it cannot be used and
 * exits 1. nvcc builds this. */
#include <cuda_runtime_api.h>
#include <stdio.h>

/* The largest that any lab's tests and benchmark use, with room to spare. */
#define BYTES_NEEDED ((size_t)3 << 29)

int main(void)
{
    int major = 0;
    int minor = 0;
    void *memory = NULL;
    cudaError_t error = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    if (error == cudaSuccess)
        error = cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
    if (error == cudaSuccess)
        error = cudaMalloc(&memory, BYTES_NEEDED);

    if (error == cudaSuccess)
        printf("%d%d\n", major, minor);
    else if (error == cudaErrorInsufficientDriver)
        puts("the NVIDIA driver is missing, or older than nvcc");
    else if (error == cudaErrorNoDevice)
        puts("the driver finds no NVIDIA GPU (on a cluster, ask for a node that has one)");
    else if (error == cudaErrorMemoryAllocation)
        puts("the GPU has less than 1.5 GiB free");
    else
        printf("CUDA says \"%s\"\n", cudaGetErrorString(error));
    return error != cudaSuccess;
}
