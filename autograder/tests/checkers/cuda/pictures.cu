/* Runs whose pictures pictures-cuda.bats reads. It finds lines by the words in their comments. */
#include "cases.h"

__global__ void gather(int *to, const int *from, int stride)
{
    to[global_index()] = from[(size_t)global_index() * stride]; /* strided */
}

CASE(strided, 0)
{
    int *to = fresh(128);
    const int *from = zeros(1024);
    for (int launch = 0; launch < 6; launch++)
        gather<<<4, 32>>>(to, from, launch < 3 ? 8 : 1); /* repeated */
    cudaDeviceSynchronize();
}

__global__ void turn_tile(int *out, bool waits)
{
    __shared__ int tile[32][32];
    tile[threadIdx.y][threadIdx.x] = (int)threadIdx.x; /* by row */
    if (waits)
        __syncthreads();
    out[32 * threadIdx.y + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; /* by column */
}

CASE(conflict, 0)
{
    turn_tile<<<1, dim3(32, 32)>>>(fresh(1024), true);
}

CASE(race, 1)
{
    turn_tile<<<1, dim3(32, 32)>>>(fresh(1024), false);
}

CASE(overrun, 1)
{
    gather<<<4, 32>>>(fresh(100), zeros(128), 1);
}

__global__ void wait_in_branch()
{
    if (threadIdx.x < 40)
        __syncthreads(); /* in a branch */
}

CASE(barrier, 1)
{
    wait_in_branch<<<1, 64>>>();
}

/* One stream copies each chunk up, and another gathers from it and copies the result down. */
static void run_pipeline(bool waits)
{
    const size_t chunks = 3;
    const size_t length = 62500;
    int *host;
    cudaMallocHost(&host, (chunks + 1) * length * sizeof(int));
    memset(host, 0, chunks * length * sizeof(int));
    int *in = fresh(chunks * length);
    int *out = fresh(256);
    cudaStream_t up, work;
    cudaStreamCreate(&up);
    cudaStreamCreate(&work);
    cudaEvent_t arrived;
    cudaEventCreate(&arrived);
    for (size_t i = 0; i < chunks * length; i += length) {
        cudaMemcpyAsync(in + i, host + i, length * sizeof(int), cudaMemcpyDefault, up); /* up */
        cudaEventRecord(arrived, up);
        if (waits)
            cudaStreamWaitEvent(work, arrived);      /* for the event */
        gather<<<1, 256, 0, work>>>(out, in + i, 1); /* on a chunk */
        cudaMemcpyAsync(host + chunks * length, out, 1024, cudaMemcpyDefault, work);
    }
    cudaStreamSynchronize(work); /* at the end */
}

CASE(overlap, 0)
{
    run_pipeline(true);
}

CASE(no_event, 1)
{
    run_pipeline(false);
}
