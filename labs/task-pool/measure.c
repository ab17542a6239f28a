/* Task 1: the work and critical path of a graph. measure.h says what the function must do.
 * A line such as `(void)graph;` only quiets a warning: delete it once you use the name. */
#include "measure.h"

bool graph_measure(const struct graph *graph, struct measures *measures)
{
    /* TODO(task 1): visit each task after its inputs, and find how early it can finish. */
    (void)graph;
    (void)measures;
    return false;
}
