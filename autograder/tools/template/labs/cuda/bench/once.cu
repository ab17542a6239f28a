/* The program of `make counts`: it launches the kernel once. */
#include "reverse.h"

#include <cuda_runtime.h>

int main()
{
    const int n = 4096;
    float *both;
    if (cudaMalloc(&both, sizeof(float) * 2 * n) != cudaSuccess)
        return 1;
    cudaMemset(both, 0, sizeof(float) * n);
    reverse_on_device(both, both + n, n);
    return cudaDeviceSynchronize() != cudaSuccess || cudaFree(both) != cudaSuccess;
}
