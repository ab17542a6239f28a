/* Tasks 1 and 2: loops whose iterations are independent. */
#include "loops.h"

void tabulate(long *table, int count, long (*function)(int i))
{
    /* TODO(task 1): share this loop among a team of threads. */
    for (int i = 0; i < count; i++)
        table[i] = function(i);
}

void find_nearest(int *nearest, int points, int centres, long (*distance)(int point, int centre))
{
    int point, centre, best;
    long length, shortest;

    /* TODO(task 2): share the points among a team. Which variables may the threads share? */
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
