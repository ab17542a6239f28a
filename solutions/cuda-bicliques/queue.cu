/* The search with persistent workers, who share a root's children once the roots run out. */
#include "walk.h"

typedef unsigned long long counter;

static const int BACKLOG = 4; /* A worker gives children away while fewer tasks than this wait. */
static const int NAP_NANOSECONDS = 4000;

/* Tasks are numbered: first the roots, then the children that were given away. Those pass through
 * a ring of slots, which follows this struct. An empty slot holds 0. */
struct queue {
    counter taken; /* It runs ahead of the tasks while workers wait. */
    counter given;
    counter done; /* Tasks finished, less those given. It equals the roots only at the end. */
};

struct task {
    int root;  /* -1 if the search is over. */
    int child; /* -1 for the whole root. */
};

/* Every worker may see a short backlog at the same moment, and give one task. */
static __host__ __device__ int slots_for(int workers)
{
    return workers + BACKLOG;
}

static __host__ __device__ size_t shared_bytes(int workers)
{
    return sizeof(struct queue) + slots_for(workers) * sizeof(counter);
}

static __device__ counter *slot_of(const struct search &search, counter number)
{
    return (counter *)((struct queue *)search.scratch + 1) + number % slots_for(search.workers);
}

static __device__ counter peek(const counter *place)
{
    return *(const volatile counter *)place;
}

/* For one lane. The last roots go first, since they have most neighbours. */
static __device__ struct task take(const struct search &search)
{
    struct queue *queue = (struct queue *)search.scratch;
    const counter roots = search.end_root - search.first_root;
    const counter number = atomicAdd(&queue->taken, 1ULL);
    if (number < roots)
        return {search.end_root - 1 - (int)number, -1};
    /* An empty queue is not the end: a busy worker may yet give a task. */
    while (peek(&queue->done) != roots) {
        const counter word = atomicExch(slot_of(search, number - roots), 0ULL);
        if (word != 0)
            return {(int)(word >> 32), (int)(unsigned)word};
        __nanosleep(NAP_NANOSECONDS);
    }
    return {-1, -1};
}

/* For one lane. Returns false if the worker should do the task itself. A task is one word, so it
 * arrives whole, and the word is not 0 since a child is above its root. */
static __device__ bool give(const struct search &search, struct task task)
{
    struct queue *queue = (struct queue *)search.scratch;
    const counter roots = search.end_root - search.first_root;
    const counter taken = peek(&queue->taken);
    if (roots + peek(&queue->given) >= taken + BACKLOG)
        return false;
    atomicAdd(&queue->done, -1ULL);
    __threadfence(); /* Or the task might be counted as finished before it is counted as given. */
    counter *slot = slot_of(search, atomicAdd(&queue->given, 1ULL));
    while (atomicCAS(slot, 0ULL, (counter)task.root << 32 | task.child) != 0)
        __nanosleep(NAP_NANOSECONDS);
    return true;
}

/* A task holds no state but its path, so whoever takes it enters the root again. */
static __device__ void run_task(const struct search &search, struct walk &walk, struct task task)
{
    if (!walk_down(walk, task.root))
        return;
    if (task.child >= 0) {
        walk_subtree(walk, task.child, true);
    } else {
        walk_report(walk);
        for (int child = next_nearby(walk, task.root); child >= 0; child = next_nearby(walk, child))
            if (!__any_sync(ALL_LANES, this_lane() == 0 && give(search, {task.root, child})))
                walk_subtree(walk, child, true);
    }
    walk_up(walk);
}

static __global__ void queue_kernel(struct search search)
{
    if (this_worker() >= search.workers)
        return;
    struct queue *queue = (struct queue *)search.scratch;
    int *memory = (int *)((char *)search.scratch + shared_bytes(search.workers));
    struct walk walk = walk_start(search.graph, memory);
    for (;;) {
        struct task task = {-1, -1};
        if (this_lane() == 0)
            task = take(search);
        task = {__shfl_sync(ALL_LANES, task.root, 0), __shfl_sync(ALL_LANES, task.child, 0)};
        if (task.root < 0)
            break;
        run_task(search, walk, task);
        note_busy(search);
        if (this_lane() == 0)
            atomicAdd(&queue->done, 1ULL);
    }
    walk_finish(walk, search.tally);
}

size_t queue_bytes(struct graph graph, int workers)
{
    return shared_bytes(workers) + sizeof(int) * workers * walk_ints(graph);
}

void search_queue(struct search search)
{
    cudaMemsetAsync(search.scratch, 0, shared_bytes(search.workers));
    queue_kernel<<<blocks_for(search.workers), THREADS>>>(search);
}
