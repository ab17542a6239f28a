/* Task 1 at work, on plain MPI: brings out a faint picture, by spreading its levels evenly from
 * black to white. `make run NP=3 ARGS=2` uses three ranks, with rank 2 as the root. */
#include "image.h"
#include "local.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 64
};

static void paint_ripples(unsigned char *image, int pixels)
{
    const int height = pixels / WIDTH;
    for (int i = 0; i < height; i++)
        for (int j = 0; j < WIDTH; j++)
            image[i * WIDTH + j] =
                (unsigned char)(115 + 12 * cos(hypot(2 * i - height + 1, j - WIDTH / 2.0) / 2));
}

static void show(const char *title, const unsigned char *image, const int *counts, int size)
{
    static const char shades[] = " .:-=+*#%@";
    puts(title);
    for (int rank = 0; rank < size; rank++) {
        for (int row = 0; row < counts[rank] / WIDTH; row++) {
            printf("  rank %-3d ", rank);
            for (int j = 0; j < WIDTH; j++)
                putchar(shades[*image++ * strlen(shades) / LEVELS]);
            putchar('\n');
        }
    }
}

/* A level's new value says what share of the pixels are darker. */
static void equalise(const long *histogram, int pixels, unsigned char *curve)
{
    long darker = 0;
    for (int level = 0; level < LEVELS; level++) {
        curve[level] = (unsigned char)(darker * (LEVELS - 1) / pixels);
        darker += histogram[level];
    }
}

static void enhance(int rank, int size, int root)
{
    int *counts = allocate(size, sizeof *counts);
    int *displacements = allocate(size, sizeof *displacements);
    int pixels = 0;
    int own = 0;
    for (int r = 0; r < size; r++) {
        counts[r] = (4 + r % 3) * WIDTH;
        displacements[r] = pixels;
        pixels += counts[r];
        own = r == rank ? counts[r] : own;
    }
    unsigned char *image = rank == root ? allocate(pixels, 1) : NULL;
    unsigned char *strip = allocate(own, 1);
    long histogram[LEVELS] = {0};
    unsigned char curve[LEVELS] = {0};
    if (image) {
        paint_ripples(image, pixels);
        show("Before:", image, counts, size);
    }

    image_scatter(image, counts, displacements, strip, root, MPI_COMM_WORLD);
    image_histogram(strip, own, image ? histogram : NULL, root, MPI_COMM_WORLD);
    if (image)
        equalise(histogram, pixels, curve);
    image_recolour(strip, curve, counts, displacements, image, root, MPI_COMM_WORLD);

    if (image)
        show("After (ripples appear once task 1 is done):", image, counts, size);
    free(counts);
    free(displacements);
    free(image);
    free(strip);
}

int main(int argc, char **argv)
{
    int rank;
    int size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    char *rest = "";
    const long root = argc > 1 ? strtol(argv[1], &rest, 10) : 0;
    const int valid = argc <= 2 && *rest == '\0' && root >= 0 && root < size;
    if (valid)
        enhance(rank, size, (int)root);
    else if (rank == 0)
        fprintf(stderr, "ARGS is the root: one number from 0 to %d.\n", size - 1);
    MPI_Finalize();
    return valid ? 0 : 2;
}
