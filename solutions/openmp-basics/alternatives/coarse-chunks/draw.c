/* Hands out the rows sixteen at a time, to whichever thread is free. */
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
#pragma omp parallel for schedule(dynamic, 16)
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = shade(row, column);
}
