/* The best path between two devices of one machine: GPUs, switches or processors. */
#ifndef WIDEST_H
#define WIDEST_H

enum {
    MOST_DEVICES = 64
};

struct machine {
    int devices; /* 2 to MOST_DEVICES. */
    /* In GB/s, up to 10,000, and the same both ways. It is 0 where there is no link. */
    int bandwidth[MOST_DEVICES][MOST_DEVICES];
};

/* A path is as wide as its narrowest link. Of the widest paths between two different devices, finds
 * any one with the fewest links. Writes its devices into path, starting with `from` and ending with
 * `to`, and returns how many those are. Returns 0 if there is no path. */
int widest_path(const struct machine *machine, int from, int to, int path[MOST_DEVICES]);

#endif
