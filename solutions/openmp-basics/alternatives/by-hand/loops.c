/* Tasks 1 and 2: loops whose iterations are independent. */
#include "loops.h"

#include <omp.h>

void tabulate(long *table, int count, long (*function)(int i))
{
#pragma omp parallel
    for (int i = omp_get_thread_num(); i < count; i += omp_get_num_threads())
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
