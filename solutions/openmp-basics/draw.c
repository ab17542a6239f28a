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
    /* The cost of a row is not known beforehand, so a thread fetches one whenever it is free. Even
     * a cheap row is long enough to pay for the fetching. */
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = shade(row, column);
}
