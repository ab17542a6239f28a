/* Task 7, a stretch. The widest path between two devices. */
#include "widest.h"

int widest_path(const struct machine *machine, int from, int to, int path[MOST_DEVICES])
{
    /* TODO(task 7): width comes first. Length only breaks ties. */
    (void)machine, (void)from, (void)to, (void)path;
    return -1;
}
