/* A whole CUDA program. Each thread of a kernel computes one square, and the host prints the last.
 *
 *   make run FILE=example.cu      builds it with nvcc and runs it, on a GPU
 *   make check FILE=example.cu    runs it on the CPU and looks for faults; it needs no GPU
 */
#include <stdio.h>
#include <stdlib.h>

enum {
    COUNT = 1000,
    BLOCK_SIZE = 256
};

static void check(cudaError_t error, const char *step)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", step, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

/* The grid is made of whole blocks, so it may have more threads than there are squares. */
__global__ void fill_squares(int *squares, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) /* To break the program, remove this line. */
        squares[i] = i * i;
}

int main(void)
{
    int on_host[COUNT];
    int *on_device;
    check(cudaMalloc(&on_device, sizeof on_host), "cudaMalloc");

    const int blocks = (COUNT + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fill_squares<<<blocks, BLOCK_SIZE>>>(on_device, COUNT);
    check(cudaGetLastError(), "the launch");

    /* The copy waits until the kernel has finished. */
    check(cudaMemcpy(on_host, on_device, sizeof on_host, cudaMemcpyDeviceToHost), "cudaMemcpy");
    check(cudaFree(on_device), "cudaFree");
    printf("%d blocks of %d threads: the square of %d is %d\n", blocks, BLOCK_SIZE, COUNT - 1,
           on_host[COUNT - 1]);
    return EXIT_SUCCESS;
}
