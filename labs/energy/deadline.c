/* Choosing a level for a job with a deadline. */
#include "deadline.h"

#include <math.h>

double window_joules(const struct core *core, int level, double work, double deadline)
{
    /* TODO(task 2): the job, and then the rest of the window. */
    (void)core, (void)level, (void)work, (void)deadline;
    return 0;
}

int choose_level(const struct core *core, enum strategy strategy, double work, double deadline)
{
    /* TODO(task 2): of the levels that are on time, the one that the strategy takes. */
    (void)core, (void)strategy, (void)work, (void)deadline;
    return NO_LEVEL;
}
