/* Task 1: an image in strips. image.h says what each function must do.
 * A line such as `(void)comm;` only quiets a warning: delete it once you use the names. */
#include "image.h"

void image_scatter(const unsigned char *image, const int *counts, const int *displacements,
                   unsigned char *strip, int root, MPI_Comm comm)
{
    /* TODO(task 1): give each rank its strip. */
    (void)image, (void)counts, (void)displacements, (void)strip, (void)root, (void)comm;
}

void image_histogram(const unsigned char *strip, int count, long *histogram, int root,
                     MPI_Comm comm)
{
    /* TODO(task 1): count this strip's levels, then add up the counts of all ranks. */
    (void)strip, (void)count, (void)histogram, (void)root, (void)comm;
}

void image_recolour(unsigned char *strip, unsigned char *curve, const int *counts,
                    const int *displacements, unsigned char *image, int root, MPI_Comm comm)
{
    /* TODO(task 1): share the curve, apply it to this strip, then collect the strips. */
    (void)strip, (void)curve, (void)counts, (void)displacements, (void)image, (void)root,
        (void)comm;
}
