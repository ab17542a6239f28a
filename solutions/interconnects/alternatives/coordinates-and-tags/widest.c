/* Task 7. Finds the widest walks of one link, then of two, and so on. */
#include "widest.h"

#include <limits.h>

int widest_path(const struct machine *machine, int from, int to, int path[MOST_DEVICES])
{
    int width[MOST_DEVICES][MOST_DEVICES] = {{0}};
    int before[MOST_DEVICES][MOST_DEVICES] = {{0}};
    width[0][from] = INT_MAX;
    int best = 0;
    for (int links = 1; links < machine->devices; links++) {
        for (int a = 0; a < machine->devices; a++)
            for (int b = 0; b < machine->devices; b++) {
                const int link = machine->bandwidth[a][b];
                const int through = link < width[links - 1][a] ? link : width[links - 1][a];
                if (through > width[links][b]) {
                    width[links][b] = through;
                    before[links][b] = a;
                }
            }
        if (width[links][to] > width[best][to])
            best = links;
    }
    for (int links = best, at = to; links >= 0; at = before[links--][at])
        path[links] = at;
    return best ? best + 1 : 0;
}
