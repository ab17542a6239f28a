/* Tasks 1 and 2: loops whose iterations are independent. */
#include "loops.h"

void tabulate(long *table, int count, long (*function)(int i))
{
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        table[i] = function(i);
}

void find_nearest(int *nearest, int points, int centres, long (*distance)(int point, int centre))
{
    /* What is declared inside the loop is private. The rest is only read, apart from nearest, of
     * which each iteration writes a different element. */
#pragma omp parallel for default(none) shared(nearest, points, centres, distance)
    for (int point = 0; point < points; point++) {
        int best = 0;
        long shortest = distance(point, 0);
        for (int centre = 1; centre < centres; centre++) {
            const long length = distance(point, centre);
            if (length < shortest) {
                shortest = length;
                best = centre;
            }
        }
        nearest[point] = best;
    }
}
