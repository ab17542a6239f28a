/* A graph on the device, for bench.cu and once.cu. */
#ifndef PLACED_H
#define PLACED_H

#include "bicliques.h"
#include "checkers/cuda/gpu/events.h"
#include "edge_list.h"

struct rung {
    const char *name;
    size_t (*bytes)(struct graph graph, int workers);
    void (*search)(struct search search);
};

static const int RUNGS = 4;
static const struct rung rungs[RUNGS] = {{"stack", stack_bytes, search_stack},
                                         {"pruned", stack_bytes, search_pruned},
                                         {"queue", queue_bytes, search_queue},
                                         {"tuned", tuned_bytes, search_tuned}};

/* Owns memory on the device. */
struct allocations {
    std::vector<void *> all;
    size_t bytes = 0;

    void *unwritten(size_t size)
    {
        all.push_back(NULL);
        MUST(cudaMalloc(&all.back(), size));
        bytes += size;
        return all.back();
    }

    template <class Type> Type *copy_of(const std::vector<Type> &host)
    {
        void *device = unwritten(host.size() * sizeof(Type));
        MUST(cudaMemcpy(device, host.data(), host.size() * sizeof(Type), cudaMemcpyHostToDevice));
        return (Type *)device;
    }

    ~allocations()
    {
        for (void *each : all)
            cudaFree(each);
    }
};

/* The side with fewer vertices becomes the right one, and both are numbered by rising degree. */
static inline struct edge_list reordered(struct edge_list list)
{
    if (list.counts[RIGHT] > list.counts[LEFT]) {
        std::swap(list.counts[LEFT], list.counts[RIGHT]);
        list.ends[LEFT].swap(list.ends[RIGHT]);
    }
    return by_rising_degree(list);
}

struct placed_graph {
    struct host_graph host;
    struct allocations memory;
    struct graph device;

    explicit placed_graph(const struct edge_list &list) : host(reordered(list))
    {
        device = host.view([&](const std::vector<int> &array) { return memory.copy_of(array); });
    }
};

#endif
