/* The same work on an array of structs and on a struct of arrays. */
#include "particles.h"

static const int BLOCK = 256;

static unsigned blocks_for(size_t n)
{
    return (n + BLOCK - 1) / BLOCK;
}

static __global__ void particles_fall_kernel(struct particle *particles, size_t n, float time)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].z += particles[i].vz * time;
}

void particles_fall(struct particle *particles, size_t n, float time)
{
    particles_fall_kernel<<<blocks_for(n), BLOCK>>>(particles, n, time);
}

void particles_to_swarm(const struct particle *particles, struct swarm swarm, size_t n)
{
    /* TODO(task 3): write a kernel that copies one particle for each thread, and launch it. */
    (void)particles, (void)swarm, (void)n;
}

void swarm_fall(struct swarm swarm, size_t n, float time)
{
    /* TODO(task 3): the same as particles_fall, with a kernel of its own. */
    (void)swarm, (void)n, (void)time;
}
