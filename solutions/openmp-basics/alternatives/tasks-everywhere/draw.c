/* Task 4: a loop whose iterations differ greatly in cost. */
#include "draw.h"

void draw_scheduled(int *pixels, int width, int height, int (*shade)(int row, int column))
{
#pragma omp parallel for schedule(runtime)
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = shade(row, column);
}

void draw(int *pixels, int width, int height, int (*shade)(int row, int column))
{
#pragma omp parallel
#pragma omp single
#pragma omp taskloop grainsize(50)
    for (unsigned i = 0; i < (unsigned)(width * height); i++)
        pixels[i] = shade((int)i / width, (int)i % width);
}
