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

static __global__ void to_swarm_kernel(const struct particle *particles, struct swarm swarm,
                                       size_t n)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const struct particle particle = particles[i];
    swarm.x[i] = particle.x;
    swarm.y[i] = particle.y;
    swarm.z[i] = particle.z;
    swarm.vx[i] = particle.vx;
    swarm.vy[i] = particle.vy;
    swarm.vz[i] = particle.vz;
    swarm.mass[i] = particle.mass;
    swarm.charge[i] = particle.charge;
}

void particles_to_swarm(const struct particle *particles, struct swarm swarm, size_t n)
{
    to_swarm_kernel<<<blocks_for(n), BLOCK>>>(particles, swarm, n);
}

/* The struct is passed by value, so the kernel gets its own copy of the eight pointers. */
static __global__ void swarm_fall_kernel(struct swarm swarm, size_t n, float time)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        swarm.z[i] += swarm.vz[i] * time;
}

void swarm_fall(struct swarm swarm, size_t n, float time)
{
    swarm_fall_kernel<<<blocks_for(n), BLOCK>>>(swarm, n, time);
}
