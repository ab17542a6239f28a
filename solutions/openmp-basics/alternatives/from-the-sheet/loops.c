/* Plain parallel loops, with a private clause for the variables declared outside. */
#include "loops.h"

void tabulate(long *table, int count, long (*function)(int i))
{
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        table[i] = function(i);
}

void find_nearest(int *nearest, int points, int centres, long (*distance)(int point, int centre))
{
    int point, centre, best;
    long length, shortest;

#pragma omp parallel for private(centre, best, length, shortest)
    for (point = 0; point < points; point++) {
        best = 0;
        shortest = distance(point, 0);
        for (centre = 1; centre < centres; centre++) {
            length = distance(point, centre);
            if (length < shortest) {
                shortest = length;
                best = centre;
            }
        }
        nearest[point] = best;
    }
}
