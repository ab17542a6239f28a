/* Task 4: an energy meter on the processor's RAPL counters.
 *
 * Linux shows them in /sys/class/powercap, and the tests build mock folders of the same shape. A
 * zone is a subfolder, or as in Linux a symbolic link to one. It has three files, each of one line:
 *
 *     intel-rapl:N/name                   such as package-0, package-1 or psys
 *     intel-rapl:N/energy_uj              the counter, in microjoules; it can need up to 62 bits
 *     intel-rapl:N/max_energy_range_uj    its largest value, after which it starts again from 0
 *
 * The meter adds up the packages: the zones intel-rapl:N, for N from 0 to MOST_ZONES - 1, whose
 * name starts with "package". Any N may be missing. Leave out all else, most of which counts the
 * same energy again: psys is the whole platform, intel-rapl:0:0 is a part of intel-rapl:0, and
 * intel-rapl-mmio:0 is a second view of it.
 *
 * The step from the largest value to 0 is some microjoules. You may count it as nothing: the tests
 * allow a millijoule. Several meters may be in use at once. Nothing ends a meter, so no function
 * leaves a file open or memory allocated. */
#ifndef METER_H
#define METER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    MOST_ZONES = 16
};

struct counter {
    int zone; /* The N of intel-rapl:N. */
    uint64_t largest;
    uint64_t last;
};

/* Only your functions look inside. Use the members as you like. */
struct meter {
    const char *folder;
    int count;
    struct counter counters[MOST_ZONES];
    uint64_t microjoules;
};

/* Sets up *meter, which may hold anything, to count from now. folder outlives the meter, and every
 * path in it is shorter than FILENAME_MAX. Returns false if there is no package, or if either
 * number of any package cannot be read: its file does not open, or holds no number. */
bool meter_start(struct meter *meter, const char *folder);

/* Reads the counters again. Each has gone up by less than its largest value since it was last read,
 * and perhaps not at all. Returns false if any cannot be read. That loses no energy: the next poll
 * that succeeds brings the total up to date. */
bool meter_poll(struct meter *meter);

/* The energy of all packages, from meter_start to the latest poll, if that succeeded. It is 0
 * before the first poll. */
double meter_joules(const struct meter *meter);

#endif
