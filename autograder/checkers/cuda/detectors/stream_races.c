/* For each byte, each stream and each kind of use, keeps the number of the last operation. */
#include "detectors.h"

#include "checkers/cuda/state/culprits.h"
#include "checkers/cuda/state/operations.h"

#include <stdlib.h>
#include <sys/mman.h>

enum use {
    USE_READ,
    USE_WRITE,
    USE_ATOMIC /* Or volatile. */
};

struct history {
    struct history *next;
    unsigned slot;
    enum use use;
    uint32_t latest;
    uint32_t *numbers;
};

static const char *const verbs[] = {"reads", "writes", "updates"};

static const char *advice_for(const struct operation *earlier)
{
    if (operations.running > 0 && earlier->pageable && earlier->stream == 0)
        return "Even cudaMemcpy may return before data from pageable memory has arrived, and a\n"
               "non-blocking stream does not wait for the default one. Copy in the same stream.\n";
    if (operations.running > 0)
        return "Put both in one stream, or record an event after the first and make the second's "
               "stream\nwait for it with cudaStreamWaitEvent.\n";
    if (operations.streams > 0)
        return "The call that queues it returns at once. Wait for its stream, or for an event "
               "after it.\n";
    return earlier->engine == ENGINE_KERNELS
               ? "A launch returns at once. Wait for it with cudaDeviceSynchronize().\n"
               : "cudaMemcpyAsync returns at once. Wait for it with cudaDeviceSynchronize().\n";
}

static _Noreturn void report(const struct region *region, const struct history *history,
                             size_t offset, enum use use, code_t code)
{
    const struct operation *earlier = &operations.list[history->numbers[offset]];
    const struct operation *later = &operations.list[operations.running];
    const char *first = operation_describe(earlier);
    culprits_add_operation(history->numbers[offset],
                           phrase_format("%s byte %zu", verbs[history->use], offset),
                           earlier->code);
    culprits_add_operation(operations.running, phrase_format("%s byte %zu", verbs[use], offset),
                           code);
    if (operations.running > 0)
        fault_raise(FINDING_RACE,
                    "Missing dependency. Nothing orders these two uses of byte %zu of %s.\n"
                    "One %s it: %s.\n%sOne that was queued later %s it: %s.\n%s%s",
                    offset, region_name(region), verbs[history->use], first,
                    mark_line(earlier->code), verbs[use], operation_describe(later),
                    mark_line(later->code), advice_for(earlier));
    fault_raise(FINDING_RACE,
                "Missing synchronisation. The host %s %s while a %s may still be using it:\n%s"
                "It has not waited for %s.\n%s",
                verbs[use], region_name(region),
                earlier->engine == ENGINE_KERNELS ? "kernel" : "copy", mark_line(code), first,
                advice_for(earlier));
}

static struct history *own_history(struct region *region, enum use use)
{
    for (struct history *history = region->histories; history; history = history->next)
        if (history->slot == operations.slot && history->use == use)
            return history;
    struct history *history = resize_array(NULL, 1, sizeof *history);
    *history = (struct history){region->histories, operations.slot, use, 0,
                                reserve_memory(region->block.size * sizeof(uint32_t))};
    return region->histories = history;
}

void stream_races_access(struct region *region, uintptr_t address, size_t size, enum access access,
                         code_t code)
{
    /* With the default stream alone, only the host can come between two operations. */
    if (!region_is_host_accessible(region) && operations.streams == 0)
        return;
    if (gpu.is_sampling)
        return;
    const enum use use = access == ACCESS_READ    ? USE_READ
                         : access == ACCESS_WRITE ? USE_WRITE
                                                  : USE_ATOMIC;
    const struct vector_clock *clock =
        operations.running > 0 ? &operations.clock : &operations.host;
    const size_t first = address - region->block.start;
    for (const struct history *history = region->histories; history; history = history->next) {
        const uint32_t ended = clock->ended[history->slot];
        if (history->latest <= ended ||
            (operations.running > 0 && history->slot == operations.slot) ||
            (use == history->use && use != USE_WRITE))
            continue;
        for (size_t offset = first; offset < first + size; offset++)
            if (history->numbers[offset] > ended)
                report(region, history, offset, use, code);
    }
    if (operations.running == 0)
        return;
    struct history *history = own_history(region, use);
    history->latest = operations.running;
    for (size_t offset = first; offset < first + size; offset++)
        history->numbers[offset] = operations.running;
}

void stream_races_free(const struct region *region, const struct vector_clock *mark, code_t code)
{
    for (const struct history *history = region->histories; history; history = history->next) {
        if (history->latest <= mark->ended[history->slot])
            continue;
        const struct operation *user = &operations.list[history->latest];
        culprits_add_operation(history->latest, phrase_format("%s it", verbs[history->use]),
                               user->code);
        culprits_add_operation(0, "frees it", code);
        fault_raise(FINDING_RACE,
                    "Missing dependency. This frees %s:\n%sIts stream has not waited for %s, "
                    "which %s it.\n",
                    region_name(region), mark_line(code), operation_describe(user),
                    verbs[history->use]);
    }
}

void stream_races_forget(struct region *region)
{
    for (struct history *history; (history = region->histories); free(history)) {
        munmap(history->numbers, region->block.size * sizeof(uint32_t));
        region->histories = history->next;
    }
}
