/* The Mandelbrot set, for the tests and the benchmark. You need not change or call this. */
#ifndef MANDELBROT_H
#define MANDELBROT_H

/* A picture of part of the complex plane. Row 0 is at the top. */
struct view {
    double top;
    double bottom;
    int width;
    int height;
    int limit; /* Of steps for one pixel. */
};

#define VIEW_LEFT (-2.2)
#define VIEW_RIGHT 0.8
#define VIEW_EDGE 1.25 /* The whole set lies well within this distance of the real axis. */

static inline double view_real(const struct view *view, int column)
{
    return VIEW_LEFT + (VIEW_RIGHT - VIEW_LEFT) * (column + 0.5) / view->width;
}

static inline double view_imaginary(const struct view *view, int row)
{
    return view->top + (view->bottom - view->top) * (row + 0.5) / view->height;
}

/* How many steps of z = z * z + c take z from 0 to more than 2 away, where c is the pixel's point.
 * A point of the set never gets there, and so costs the full limit. */
static inline int escape_steps(const struct view *view, int row, int column)
{
    const double real = view_real(view, column);
    const double imaginary = view_imaginary(view, row);
    double x = 0;
    double y = 0;
    int steps = 0;
    for (; steps < view->limit && x * x + y * y <= 4; steps++) {
        const double next_x = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next_x;
    }
    return steps;
}

#endif
