/* The picture has a clock of its own, so that it can assume costs where a test has set none, and
 * yet change nothing that a test can read. */
#include "history.h"

#include "checkers/cuda/state/regions.h"

#include <stdio.h>
#include <sys/param.h>

/* A test's costs are in bytes copied, and are drawn as if each took a nanosecond. */
#define TEST_BYTES_IN_MICROSECOND 1e3

#define COPY_BYTES_IN_MICROSECOND 25e3
#define KERNEL_BYTES_IN_MICROSECOND 1e6
#define CALL_MICROSECONDS 5.0

struct history_log history;

void history_refresh(void)
{
    if (!history.is_stale)
        return;
    history = (struct history_log){.entries = history.entries, .requests = history.requests};
    for (size_t i = 0; i < counted_site_count; i++)
        counted_sites[i]->shown = (struct shown_costs){0};
}

static void add_entry(struct entry entry)
{
    history.entries = array_grow(history.entries, history.count, sizeof entry);
    history.entries[history.count++] = entry;
}

/* A later launch shows a line again only if that costs something new, in as full a warp. */
static bool is_news(struct counted_site *site)
{
    const uint64_t cost = (uint64_t)1 << MIN(site->costliest.cost.units, 63);
    const int lanes = __builtin_popcount(site->costliest.request.active);
    if (lanes < site->shown.lanes || (lanes == site->shown.lanes && site->shown.costs & cost))
        return false;
    site->shown = (struct shown_costs){site->shown.costs | cost, lanes};
    return true;
}

static void add_request_entry(struct entry kernel, const struct counted_site *site)
{
    const struct costliest_request *costliest = &site->costliest;
    const uintptr_t address =
        costliest->request.addresses[__builtin_ctz(costliest->request.active)];
    const struct region *region = regions_find(address);
    history.requests =
        array_grow(history.requests, history.request_count, sizeof *history.requests);
    struct shown_request *shown = &history.requests[history.request_count];
    shown->costliest = *costliest;
    shown->is_shared = costliest->kind == EVENT_ATOMIC
                           ? region && region->space == LABKIT_SHARED
                           : costliest->kind != EVENT_LOAD && costliest->kind != EVENT_STORE;
    shown->array =
        region && block_holds(&region->block, address + region->skew, 1) ? region->name : NULL;
    snprintf(shown->warp, sizeof shown->warp, "Warp %u of %s", costliest->warp,
             describe_block_number(costliest->block));
    kernel.kind = ENTRY_REQUEST;
    kernel.code = site->code;
    kernel.request = history.request_count++;
    add_entry(kernel);
}

static void add_requests(struct entry kernel)
{
    for (size_t i = 0; i < counted_site_count; i++) {
        struct counted_site *site = counted_sites[i];
        if (site->costliest.request.active == 0)
            continue;
        if (is_news(site))
            add_request_entry(kernel, site);
        site->costliest.request.active = 0;
        site->pattern.known = 0;
    }
}

static double microseconds_of(const struct operation *operation)
{
    static const struct stream_costs usual = {CALL_MICROSECONDS * COPY_BYTES_IN_MICROSECOND,
                                              COPY_BYTES_IN_MICROSECOND /
                                                  KERNEL_BYTES_IN_MICROSECOND};
    history.has_test_costs =
        operations.has_costs && operations.costs.call + operations.costs.kernel_byte > 0;
    return history.has_test_costs
               ? operation_length(operation, operations.costs) / TEST_BYTES_IN_MICROSECOND
               : operation_length(operation, usual) / COPY_BYTES_IN_MICROSECOND;
}

struct drawn_time history_add_work(const struct labkit_launch *launch)
{
    static struct bookings engines[ENGINE_COUNT];
    history_refresh();
    const struct operation *operation = &operations.list[operations.running];
    const double length = microseconds_of(operation);
    const double start =
        bookings_add(&engines[operation->engine], operations.clock.drawn.time, length);
    const struct entry entry = {.kind = ENTRY_WORK,
                                .code = operation->code,
                                .operation = operations.running,
                                .stream = operation->stream,
                                .start = start,
                                .end = start + length,
                                .name = launch ? launch->name : NULL,
                                .blocks = launch ? gpu.blocks : 0,
                                .threads = launch ? gpu.threads : 0};
    add_entry(entry);
    history.is_sampled |= gpu.is_sampling || gpu.sampled_blocks > 0;
    if (launch)
        add_requests(entry);
    return (struct drawn_time){entry.end, entry.operation};
}

void history_add_stream_wait(unsigned stream, struct drawn_time ready, struct drawn_time awaited,
                             code_t code)
{
    if (awaited.operation == 0 || operations.list[awaited.operation].stream == stream)
        return;
    history_refresh();
    const double time = MAX(ready.time, awaited.time);
    add_entry(
        (struct entry){ENTRY_STREAM_WAITS, code, awaited.operation, stream, time, .end = time});
}

void history_add_host_wait(struct drawn_time awaited, const char *call, code_t code)
{
    const double now = operations.host.drawn.time;
    if (awaited.time > now && !history.is_stale)
        add_entry((struct entry){ENTRY_HOST_WAITS, code, awaited.operation, .start = now,
                                 .end = awaited.time, .name = call});
}

const char *history_describe_costs(void)
{
    if (history.has_test_costs)
        return "Times are modelled with the test's costs, and a nanosecond for each byte copied.";
    return phrase_format(
        "Times are modelled, not measured: %.0f microseconds for each copy or "
        "kernel, plus its bytes at %.0f GB/s (a pinned copy) or %.0f GB/s (a kernel).",
        CALL_MICROSECONDS, COPY_BYTES_IN_MICROSECOND / 1e3, KERNEL_BYTES_IN_MICROSECOND / 1e3);
}
