/* For each byte, each stream and each kind of use, keeps the number of the last operation. */
#include "hazards.h"

#include "checkers/core/fault.h"
#include "queues.h"

#include <stdlib.h>
#include <sys/mman.h>

enum use {
    USE_READ,
    USE_WRITE,
    USE_ATOMIC /* Or volatile. */
};

struct trace {
    struct trace *next;
    unsigned slot;
    enum use use;
    uint32_t latest;
    uint32_t *numbers;
};

static const char *const verbs[] = {"reads", "writes", "updates"};

static const char *advice_for(const struct operation *earlier)
{
    if (running.number > 0 && earlier->pageable && earlier->stream == 0)
        return "Even cudaMemcpy may return before data from pageable memory has arrived, and a\n"
               "non-blocking stream does not wait for the default one. Copy in the same stream.\n";
    if (running.number > 0)
        return "Put both in one stream, or record an event after the first and make the second's "
               "stream\nwait for it with cudaStreamWaitEvent.\n";
    if (queues_has_streams())
        return "The call that queues it returns at once. Wait for its stream, or for an event "
               "after it.\n";
    return earlier->engine == ENGINE_KERNELS
               ? "A launch returns at once. Wait for it with cudaDeviceSynchronize().\n"
               : "cudaMemcpyAsync returns at once. Wait for it with cudaDeviceSynchronize().\n";
}

static _Noreturn void report(const struct region *region, const struct trace *trace, size_t offset,
                             enum use use, code_t code)
{
    const struct operation *earlier = queues_operation(trace->numbers[offset]);
    const char *first = queues_describe(trace->numbers[offset]);
    if (running.number > 0)
        fault_raise(FINDING_RACE,
                    "Missing dependency. Nothing orders these two uses of byte %zu of %s.\n"
                    "One %s it: %s.\n%sOne that was queued later %s it: %s.\n%s%s",
                    offset, region_name(region), verbs[trace->use], first, mark_line(earlier->code),
                    verbs[use], queues_describe(running.number),
                    mark_line(queues_operation(running.number)->code), advice_for(earlier));
    fault_raise(FINDING_RACE,
                "Missing synchronisation. The host %s %s while a %s may still be using it:\n%s"
                "It has not waited for %s.\n%s",
                verbs[use], region_name(region),
                earlier->engine == ENGINE_KERNELS ? "kernel" : "copy", mark_line(code), first,
                advice_for(earlier));
}

static struct trace *own_trace(struct region *region, enum use use)
{
    for (struct trace *trace = region->traces; trace; trace = trace->next)
        if (trace->slot == running.slot && trace->use == use)
            return trace;
    struct trace *trace = resize_array(NULL, 1, sizeof *trace);
    *trace = (struct trace){region->traces, running.slot, use, 0,
                            reserve_memory(region->block.size * sizeof(uint32_t))};
    return region->traces = trace;
}

void hazards_access(struct region *region, uintptr_t address, size_t size, enum access access,
                    code_t code)
{
    /* With the default stream alone, only the host can come between two operations. */
    if (region->space != LABKIT_PINNED && region->space != LABKIT_MANAGED && !queues_has_streams())
        return;
    const enum use use = access == ACCESS_READ    ? USE_READ
                         : access == ACCESS_WRITE ? USE_WRITE
                                                  : USE_ATOMIC;
    const struct knowledge *knows = running.number > 0 ? &running.knows : queues_host();
    const size_t first = address - region->block.start;
    for (const struct trace *trace = region->traces; trace; trace = trace->next) {
        const uint32_t ended = knows->ended[trace->slot];
        if (trace->latest <= ended || (running.number > 0 && trace->slot == running.slot) ||
            (use == trace->use && use != USE_WRITE))
            continue;
        for (size_t offset = first; offset < first + size; offset++)
            if (trace->numbers[offset] > ended)
                report(region, trace, offset, use, code);
    }
    if (running.number == 0)
        return;
    struct trace *trace = own_trace(region, use);
    trace->latest = running.number;
    for (size_t offset = first; offset < first + size; offset++)
        trace->numbers[offset] = running.number;
}

void hazards_forget(struct region *region)
{
    for (struct trace *trace; (trace = region->traces); free(trace)) {
        munmap(trace->numbers, region->block.size * sizeof(uint32_t));
        region->traces = trace->next;
    }
}
