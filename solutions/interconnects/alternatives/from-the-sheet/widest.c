/* Task 7, a stretch. The widest path: a binary search on the width, over breadth-first searches. */
#include "widest.h"

/* A shortest path on links of at least `width`. The search starts at `to`. */
static int shortest(const struct machine *machine, int from, int to, int width, int *path)
{
    int next[MOST_DEVICES];
    for (int i = 0; i < MOST_DEVICES; i++)
        next[i] = -1;
    int queue[MOST_DEVICES] = {to};
    int queued = 1;
    next[to] = to;
    for (int i = 0; i < queued; i++) {
        for (int other = 0; other < machine->devices; other++) {
            if (next[other] < 0 && machine->bandwidth[queue[i]][other] >= width) {
                next[other] = queue[i];
                queue[queued++] = other;
            }
        }
    }
    if (next[from] < 0)
        return 0;
    int count = 0;
    for (int at = from; at != to; at = next[at])
        path[count++] = at;
    path[count] = to;
    return count + 1;
}

int widest_path(const struct machine *machine, int from, int to, int path[MOST_DEVICES])
{
    int low = 1;
    int high = 10000;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (shortest(machine, from, to, middle, path))
            low = middle;
        else
            high = middle - 1;
    }
    return shortest(machine, from, to, low, path);
}
