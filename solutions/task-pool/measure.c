/* Task 1: the work and critical path of a graph. */
#include "measure.h"

struct visit {
    int inputs_left;
    long start; /* The latest finish of the inputs visited so far. */
};

static long larger(long one, long other)
{
    return one > other ? one : other;
}

/* Plays the graph as if there were a core for every task. A task joins the ready list only after
 * its last input, so its start is final by then. */
static long last_finish(const struct graph *graph, struct visit *visits, int *ready)
{
    for (int task = 0; task < graph->count; task++)
        for (int i = 0; i < graph->tasks[task].successor_count; i++)
            visits[graph->tasks[task].successors[i]].inputs_left++;
    int ready_count = 0;
    for (int task = 0; task < graph->count; task++)
        if (visits[task].inputs_left == 0)
            ready[ready_count++] = task;

    long last = 0;
    for (int taken = 0; taken < ready_count; taken++) {
        const struct task *task = &graph->tasks[ready[taken]];
        const long finish = visits[ready[taken]].start + task->cost;
        last = larger(last, finish);
        for (int i = 0; i < task->successor_count; i++) {
            struct visit *next = &visits[task->successors[i]];
            next->start = larger(next->start, finish);
            if (--next->inputs_left == 0)
                ready[ready_count++] = task->successors[i];
        }
    }
    return last;
}

bool graph_measure(const struct graph *graph, struct measures *measures)
{
    *measures = (struct measures){0, 0, 0};
    if (graph->count == 0)
        return true;

    struct visit *visits = calloc((size_t)graph->count, sizeof *visits);
    int *ready = calloc((size_t)graph->count, sizeof *ready);
    const bool allocated = visits && ready;
    if (allocated) {
        for (int task = 0; task < graph->count; task++)
            measures->work += graph->tasks[task].cost;
        measures->critical_path = last_finish(graph, visits, ready);
        measures->concurrency = (double)measures->work / (double)measures->critical_path;
    }
    free(visits);
    free(ready);
    return allocated;
}
