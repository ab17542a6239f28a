/* Task 7, a stretch. The widest path between two devices. */
#include "widest.h"

/* A shortest path over the links of at least `width`, which is positive. The search starts at the
 * far end, so that each device learns its next step. */
static int shortest_path(const struct machine *machine, int width, int from, int to, int *path)
{
    int next[MOST_DEVICES];
    for (int device = 0; device < MOST_DEVICES; device++)
        next[device] = -1;
    next[to] = to;

    int queue[MOST_DEVICES] = {to};
    int queued = 1;
    for (int head = 0; head < queued; head++)
        for (int device = 0; device < machine->devices; device++)
            if (next[device] < 0 && machine->bandwidth[device][queue[head]] >= width) {
                next[device] = queue[head];
                queue[queued++] = device;
            }
    if (next[from] < 0)
        return 0;

    int count = 0;
    for (int at = from; at != to; at = next[at])
        path[count++] = at;
    path[count] = to;
    return count + 1;
}

/* The width is settled first, by bisection. One search for both would take a long wide detour that
 * a narrow link further on makes pointless. */
int widest_path(const struct machine *machine, int from, int to, int path[MOST_DEVICES])
{
    int width = 1;
    int too_wide = 10001;
    while (too_wide - width > 1) {
        const int middle = (width + too_wide) / 2;
        if (shortest_path(machine, middle, from, to, path) > 0)
            width = middle;
        else
            too_wide = middle;
    }
    return shortest_path(machine, width, from, to, path);
}
