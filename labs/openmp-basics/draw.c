/* Task 4: a loop whose iterations differ greatly in cost. */
#include "draw.h"

void draw_scheduled(int *pixels, int width, int height, int (*shade)(int row, int column))
{
    /* TODO(task 4): share the rows, and leave the schedule to the caller. */
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = shade(row, column);
}

void draw(int *pixels, int width, int height, int (*shade)(int row, int column))
{
    /* TODO(task 4): share the work by a schedule that keeps every thread busy to the end. */
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = shade(row, column);
}
