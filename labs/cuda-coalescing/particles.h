/* Particles in two layouts. Every pointer here is to the device. n is from 1 to 2^24. Each function
 * launches a kernel, in which no thread has more than 64 particles while n is at most 2^20, and
 * need not wait for it. */
#ifndef PARTICLES_H
#define PARTICLES_H

#include <stddef.h>

/* For an array of structs. */
struct particle {
    float x, y, z;
    float vx, vy, vz;
    float mass;
    float charge;
};

/* A struct of arrays, each of n floats. Particle i is x[i], y[i], and so on. */
struct swarm {
    float *x, *y, *z;
    float *vx, *vy, *vz;
    float *mass;
    float *charge;
};

/* Adds vz * time to z, for each particle. It is written for you. */
void particles_fall(struct particle *particles, size_t n, float time);

/* Copies every member of every particle into the swarm's arrays, which are allocated already. */
void particles_to_swarm(const struct particle *particles, struct swarm swarm, size_t n);

/* Does to a swarm what particles_fall does. It touches no array but z and vz, and at least 90% of
 * the bytes that its requests move must be used. */
void swarm_fall(struct swarm swarm, size_t n, float time);

#endif
