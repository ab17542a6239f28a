/* Tasks 1 and 2: loops whose iterations are independent. */
#include "loops.h"

void tabulate(long *table, int count, long (*function)(int i))
{
#pragma omp parallel
#pragma omp single
#pragma omp taskloop grainsize(16)
    for (unsigned i = 0; i < (unsigned)count; i++)
        table[i] = function((int)i);
}

void find_nearest(int *nearest, int points, int centres, long (*distance)(int point, int centre))
{
    int centre, best;
    long length, shortest;

#pragma omp parallel
#pragma omp single
#pragma omp taskloop private(centre, best, length, shortest)
    for (unsigned i = 0; i < (unsigned)points; i++) {
        const int point = (int)i;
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
