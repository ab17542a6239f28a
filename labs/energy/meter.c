/* An energy meter on the processor's RAPL counters. */
#include "meter.h"

#include <inttypes.h>
#include <string.h>

bool meter_start(struct meter *meter, const char *folder)
{
    /* TODO(task 4): find the packages, and note where each counter stands. */
    (void)meter, (void)folder;
    return false;
}

bool meter_poll(struct meter *meter)
{
    /* TODO(task 4): add how far each counter has moved. */
    (void)meter;
    return false;
}

double meter_joules(const struct meter *meter)
{
    /* TODO(task 4): the total so far. */
    (void)meter;
    return 0;
}
