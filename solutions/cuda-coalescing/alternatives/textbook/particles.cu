/* Lets particles fall in two layouts, and converts the array of structs into a struct of arrays. */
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

static __global__ void to_swarm_kernel(const struct particle *p, struct swarm s, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    s.x[i] = p[i].x;
    s.y[i] = p[i].y;
    s.z[i] = p[i].z;
    s.vx[i] = p[i].vx;
    s.vy[i] = p[i].vy;
    s.vz[i] = p[i].vz;
    s.mass[i] = p[i].mass;
    s.charge[i] = p[i].charge;
}

void particles_to_swarm(const struct particle *particles, struct swarm swarm, size_t n)
{
    to_swarm_kernel<<<blocks_for(n), BLOCK>>>(particles, swarm, n);
}

static __global__ void swarm_fall_kernel(struct swarm s, size_t n, float time)
{
    size_t k = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n)
        s.z[k] += s.vz[k] * time;
}

void swarm_fall(struct swarm swarm, size_t n, float time)
{
    swarm_fall_kernel<<<blocks_for(n), BLOCK>>>(swarm, n, time);
}
