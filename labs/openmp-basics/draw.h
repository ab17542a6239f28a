/* Task 4: a loop whose iterations differ greatly in cost. Read speedup.h first.
 *
 * Both functions set pixels[row * width + column] to shade(row, column), for the whole picture.
 * They need width * height calls. Speed is judged on narrow pictures, of DRAW_HEIGHT rows and
 * DRAW_WIDTH columns. */
#ifndef DRAW_H
#define DRAW_H

#include "speedup.h"

enum {
    DRAW_WIDTH = 9,
    DRAW_HEIGHT = 1217
};
#define DRAW_FAIR_SPEEDUP 4.8
#define DRAW_GOOD_SPEEDUP 5.7

/* Shares out whole rows, in order from row 0, by the schedule that the caller has chosen with
 * omp_set_schedule. Given (static, 1), it reaches DRAW_GOOD_SPEEDUP on the Mandelbrot set. */
void draw_scheduled(int *pixels, int width, int height, int (*shade)(int row, int column));

/* Uses a schedule of your choice, whatever the caller has set. It reaches DRAW_FAIR_SPEEDUP on the
 * whole Mandelbrot set. For full points it reaches DRAW_GOOD_SPEEDUP there and on each half of the
 * set, where the costly rows come first or last. */
void draw(int *pixels, int width, int height, int (*shade)(int row, int column));

#endif
