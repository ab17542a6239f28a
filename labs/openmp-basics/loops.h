/* Tasks 1 and 2: loops whose iterations are independent. Read speedup.h first. */
#ifndef LOOPS_H
#define LOOPS_H

#include "speedup.h"

/* Sets table[i] to function(i), for each i from 0 to count - 1.
 *
 * Needs count calls. Reaches LOOP_SPEEDUP when count is LOOP_COUNT. */
void tabulate(long *table, int count, long (*function)(int i));

/* Sets nearest[point], for each point from 0 to points - 1, to the centre from 0 to centres - 1 for
 * which distance(point, centre) is least. A tie goes to the lowest centre. centres is at least 1,
 * and a distance may be any long.
 *
 * Needs points * centres calls. Reaches LOOP_SPEEDUP on LOOP_COUNT points, however few the centres.
 */
void find_nearest(int *nearest, int points, int centres, long (*distance)(int point, int centre));

#endif
