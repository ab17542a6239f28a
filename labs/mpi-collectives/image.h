/* A grey image, worked on in strips. Rank r's strip is the counts[r] pixels that start at pixel
 * displacements[r] of the image. A count may be 0. The strips cover the image and do not
 * overlap, but need not lie in order of rank.
 *
 * Every rank of comm calls each function, with the same counts, displacements and root. comm may
 * have any number of ranks, even one, and root may be any of them. Use blocking collectives, not
 * sends and receives, and free what you allocate. A budget is the most that a rank may spend:
 * collective calls made, and data received from other ranks. */
#ifndef IMAGE_H
#define IMAGE_H

#include <mpi.h>

enum {
    LEVELS = 256 /* A pixel is a grey level from 0 to 255. */
};

/* Copies each rank's strip, the root's too, from image to strip. image is NULL except on the root.
 * Budget: one call. A rank receives only its own strip. */
void image_scatter(const unsigned char *image, const int *counts, const int *displacements,
                   unsigned char *strip, int root, MPI_Comm comm);

/* Sets histogram[level], for all LEVELS, to the number of pixels of that level in all the strips.
 * This rank's strip has count pixels. histogram is NULL except on the root.
 * Budget: one call, a reduction. The root receives LEVELS longs from each other rank, and the
 * others receive nothing. */
void image_histogram(const unsigned char *strip, int count, long *histogram, int root,
                     MPI_Comm comm);

/* Replaces each pixel of every strip by curve[pixel], and puts the new strips together in image.
 * curve has room for LEVELS on every rank, but only the root's is filled in; you may overwrite the
 * others. image is NULL except on the root, where what it held before is of no use.
 * Budget: two calls. The root receives the others' strips, and the others only the curve. */
void image_recolour(unsigned char *strip, unsigned char *curve, const int *counts,
                    const int *displacements, unsigned char *image, int root, MPI_Comm comm);

#endif
