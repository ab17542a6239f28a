/* Task 4: a loop whose iterations differ greatly in cost. */
#include "draw.h"

void draw_scheduled(int *pixels, int width, int height, int (*shade)(int row, int column))
{
#pragma omp parallel
#pragma omp for schedule(runtime) nowait
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = shade(row, column);
}

void draw(int *pixels, int width, int height, int (*shade)(int row, int column))
{
#pragma omp parallel for schedule(static, 4)
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = shade(row, column);
}
