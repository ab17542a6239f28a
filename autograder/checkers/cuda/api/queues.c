/* The runtime's calls on streams and events, and the order that they give to operations. */
#include "queues.h"

#include "checkers/core/blocks.h"
#include "checkers/core/checked_code.h"
#include "checkers/core/huge.h"
#include "checkers/cuda/kernels.h"
#include "checkers/cuda/pictures/history.h"
#include "errors.h"
#include "lib/trace.h"

#include <stdlib.h>
#include <sys/param.h>

/* Streams and events start with this. Neither is ever freed, so that a late use is recognised. */
struct handle {
    code_t made_at;
    bool destroyed;
    const struct handle *older;
    struct block *block; /* Through which the core finds a leak. */
};

/* The default stream waits for every blocking stream, and each of those for it. */
struct CUstream_st {
    struct handle handle;
    unsigned name;
    unsigned slot;
    bool blocking;
};

/* It stands for the work that its stream held when it was last recorded, and for none if it never
 * was. */
struct CUevent_st {
    struct handle handle;
    bool timed;
    bool recorded;
    long steps;
    struct vector_clock mark;
};

enum {
    DEFAULT_SLOT,
    PER_THREAD_SLOT
};

enum {
    ACCESSES_FOR_A_CALL = 100 /* What one counts as, for huge.h. */
};

static struct CUstream_st default_stream = {.blocking = true};
static struct CUstream_st per_thread_stream = {.slot = PER_THREAD_SLOT, .blocking = true};
static const struct handle *newest_stream;
static const struct handle *newest_event;

/* A slot goes to a new stream once the host has seen the last of a destroyed one. */
static struct {
    const struct CUstream_st *stream;
    struct vector_clock clock;
} slots[MAX_STREAMS] = {{.stream = &default_stream}, {.stream = &per_thread_stream}};
static unsigned slot_count = PER_THREAD_SLOT + 1;

static void join(struct vector_clock *clock, const struct vector_clock *more)
{
    for (unsigned slot = 0; slot < slot_count; slot++)
        clock->ended[slot] = MAX(clock->ended[slot], more->ended[slot]);
    clock->time = MAX(clock->time, more->time);
    if (more->drawn.time > clock->drawn.time)
        clock->drawn = more->drawn;
}

static void open_handle(struct handle *handle, const struct handle **newest, const char *what,
                        code_t code)
{
    *handle = (struct handle){code, false, *newest, resize_array(NULL, 1, sizeof *handle->block)};
    *handle->block = (struct block){.start = (uintptr_t)handle,
                                    .size = 1,
                                    .can_leak = is_checked_code(caller_at(code)),
                                    .what = what,
                                    .made_at.address = code};
    blocks_add(handle->block);
    *newest = handle;
}

static void close_handle(struct handle *handle)
{
    handle->destroyed = true;
    blocks_remove(handle->block);
    free(handle->block);
}

static void check_handle(const void *given, bool is_stream, code_t code)
{
    const struct handle *handle = is_stream ? newest_stream : newest_event;
    while (handle && handle != given)
        handle = handle->older;
    if (!handle || handle->destroyed)
        RAISE_AT(FINDING_MISUSE, code, "Bad %s. This one %s.", is_stream ? "stream" : "event",
                 handle      ? "has been destroyed"
                 : is_stream ? "did not come from cudaStreamCreate"
                             : "did not come from cudaEventCreate");
}

static struct CUstream_st *find(cudaStream_t handle, code_t code)
{
    if (!handle || handle == cudaStreamLegacy)
        return &default_stream;
    if (handle == cudaStreamPerThread) {
        per_thread_stream.name =
            per_thread_stream.name ? per_thread_stream.name : ++operations.streams;
        return &per_thread_stream;
    }
    check_handle(handle, true, code);
    return handle;
}

/* What must have ended before the stream's next piece of work may start. */
static struct vector_clock awaited_by(const struct CUstream_st *stream)
{
    struct vector_clock clock = slots[stream->slot].clock;
    join(&clock, &operations.host);
    for (unsigned slot = 0; slot < slot_count && stream->blocking; slot++)
        if (slots[slot].stream->blocking && (slot == DEFAULT_SLOT || stream->slot == DEFAULT_SLOT))
            join(&clock, &slots[slot].clock);
    return clock;
}

/* Brings the stream up to that point. Only what is queued does so: a query orders nothing. */
static struct vector_clock *advance(const struct CUstream_st *stream)
{
    slots[stream->slot].clock = awaited_by(stream);
    return &slots[stream->slot].clock;
}

void queues_begin(cudaStream_t stream, const char *what, enum engine engine, code_t code)
{
    if (huge_accesses_left > 0)
        huge_spend(ACCESSES_FOR_A_CALL);
    stream = find(stream, code);
    const uint32_t number = operations.running = ++operations.count;
    operations.list = array_grow(operations.list, number, sizeof *operations.list);
    operations.list[number] =
        (struct operation){.what = what, .code = code, .stream = stream->name, .engine = engine};
    operations.slot = stream->slot;
    operations.clock = *advance(stream);
}

void queues_end(size_t bytes, bool pageable, const struct labkit_launch *launch)
{
    struct operation *operation = &operations.list[operations.running];
    operation->bytes = bytes;
    operation->pageable = pageable;
    operation_schedule(operation, operations.clock.time);
    struct vector_clock *clock = &slots[operations.slot].clock;
    clock->ended[operations.slot] = operations.running;
    clock->time = operation->end;
    operations.host.time = pageable ? operation->end : operations.host.time;
    if (trace_wanted)
        clock->drawn = history_add_work(launch);
    if (trace_wanted && pageable) {
        history_add_host_wait(clock->drawn, "a pageable copy", operation->code);
        operations.host.drawn = clock->drawn;
    }
    operations.running = 0;
}

struct vector_clock queues_mark(cudaStream_t stream, code_t code)
{
    return *advance(find(stream, code));
}

void queues_host_waits(const struct vector_clock *mark, const char *call, code_t code)
{
    if (trace_wanted)
        history_add_host_wait(mark->drawn, call, code);
    join(&operations.host, mark);
}

/* As the host polls. The first answer for each piece of work is that it is not ready. */
static cudaError_t query(const struct vector_clock *mark, code_t code)
{
    static uint32_t refused[MAX_STREAMS];
    bool is_new = false;
    for (unsigned slot = 0; slot < slot_count; slot++) {
        if (mark->ended[slot] > operations.host.ended[slot] && mark->ended[slot] > refused[slot]) {
            refused[slot] = mark->ended[slot];
            is_new = true;
        }
    }
    if (!is_new)
        queues_host_waits(mark, "polling", code);
    return is_new ? cudaErrorNotReady : cudaSuccess;
}

static unsigned free_slot(code_t code)
{
    for (unsigned slot = 0; slot < slot_count; slot++)
        if (slots[slot].stream->handle.destroyed &&
            slots[slot].clock.ended[slot] <= operations.host.ended[slot])
            return slot;
    if (slot_count == MAX_STREAMS)
        RAISE_AT(
            FINDING_LIMIT, code,
            "The checker follows at most %d streams at a time. A few are enough: use each again.",
            MAX_STREAMS - 2);
    return slot_count++;
}

static cudaError_t create_stream(cudaStream_t *handle, unsigned flags, code_t code)
{
    if (!handle || flags > cudaStreamNonBlocking)
        return errors_set(cudaErrorInvalidValue);
    struct CUstream_st *stream = resize_array(NULL, 1, sizeof *stream);
    *stream = (struct CUstream_st){.name = ++operations.streams,
                                   .slot = free_slot(code),
                                   .blocking = flags == cudaStreamDefault};
    open_handle(&stream->handle, &newest_stream, "A stream", code);
    slots[stream->slot].stream = *handle = stream;
    slots[stream->slot].clock = operations.host;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return create_stream(stream, cudaStreamDefault, CALLER);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    return create_stream(stream, flags, CALLER);
}

/* The work in it goes on, and the host does not wait for that. */
cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    stream = find(stream, CALLER);
    if (stream->slot <= PER_THREAD_SLOT)
        return errors_set(cudaErrorInvalidResourceHandle);
    close_handle(&stream->handle);
    return cudaSuccess;
}

/* What the host waits for when it waits for a stream. That is not what the default stream was given
 * after this one's last work, but for the default stream it is every blocking one. */
static struct vector_clock held_by(const struct CUstream_st *stream)
{
    return stream->slot == DEFAULT_SLOT ? awaited_by(stream) : slots[stream->slot].clock;
}

void queues_await_stream(cudaStream_t stream, const char *call, code_t code)
{
    const struct vector_clock mark = held_by(find(stream, code));
    queues_host_waits(&mark, call, code);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    queues_await_stream(stream, "cudaStreamSynchronize", CALLER);
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    const struct vector_clock mark = held_by(find(stream, CALLER));
    return query(&mark, CALLER);
}

void queues_await_all(const char *call, code_t code)
{
    const struct vector_clock *last = &slots[DEFAULT_SLOT].clock;
    for (unsigned slot = 0; trace_wanted && slot < slot_count; slot++)
        last = slots[slot].clock.drawn.time > last->drawn.time ? &slots[slot].clock : last;
    if (trace_wanted)
        history_add_host_wait(last->drawn, call, code);
    for (unsigned slot = 0; slot < slot_count; slot++)
        join(&operations.host, &slots[slot].clock);
}

cudaError_t cudaDeviceSynchronize(void)
{
    queues_await_all("cudaDeviceSynchronize", CALLER);
    return cudaSuccess;
}

/* False for a null handle, which a GPU answers with an error. */
static bool is_usable(cudaEvent_t event, code_t code)
{
    if (event)
        check_handle(event, false, code);
    return event;
}

static cudaError_t create_event(cudaEvent_t *event, unsigned flags, code_t code)
{
    *event = resize_array(NULL, 1, sizeof **event);
    **event = (struct CUevent_st){.timed = !(flags & cudaEventDisableTiming)};
    open_handle(&(*event)->handle, &newest_event, "An event", code);
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    return create_event(event, flags, CALLER);
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return create_event(event, cudaEventDefault, CALLER);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    if (!is_usable(event, CALLER))
        return errors_set(cudaErrorInvalidResourceHandle);
    event->recorded = true;
    event->steps = kernels_counts().steps;
    event->mark = queues_mark(stream, CALLER);
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    (void)flags;
    if (!is_usable(event, CALLER))
        return errors_set(cudaErrorInvalidResourceHandle);
    stream = find(stream, CALLER);
    struct vector_clock *clock = advance(stream);
    if (trace_wanted)
        history_add_stream_wait(stream->name, clock->drawn, event->mark.drawn, CALLER);
    join(clock, &event->mark);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    if (!is_usable(event, CALLER))
        return errors_set(cudaErrorInvalidResourceHandle);
    queues_host_waits(&event->mark, "cudaEventSynchronize", CALLER);
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return is_usable(event, CALLER) ? query(&event->mark, CALLER)
                                    : errors_set(cudaErrorInvalidResourceHandle);
}

/* A microsecond, and a nanosecond for each step: not a prediction, but the same in every run. */
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    if (!is_usable(start, CALLER) || !is_usable(end, CALLER) || !start->recorded ||
        !end->recorded || !start->timed || !end->timed)
        return errors_set(cudaErrorInvalidResourceHandle);
    if (query(&end->mark, CALLER) != cudaSuccess || query(&start->mark, CALLER) != cudaSuccess)
        return cudaErrorNotReady;
    *milliseconds = 1e-3F + 1e-6F * (float)(end->steps - start->steps);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    if (!is_usable(event, CALLER))
        return errors_set(cudaErrorInvalidResourceHandle);
    close_handle(&event->handle);
    return cudaSuccess;
}

const char *streams_unfinished(void)
{
    uint32_t last = 0;
    for (unsigned slot = 0; slot < slot_count; slot++) {
        const uint32_t number = slots[slot].clock.ended[slot];
        last = number > operations.host.ended[slot] && number > last ? number : last;
    }
    static struct text text;
    text_free(&text);
    if (last > 0)
        text_add(&text, operation_describe(&operations.list[last]));
    return fault_show(&text);
}

/* Where the oldest that still exists was made, or 0. */
static code_t oldest_live(const struct handle *handle)
{
    code_t made_at = 0;
    for (; handle; handle = handle->older)
        made_at = handle->destroyed ? made_at : handle->made_at;
    return made_at;
}

const char *streams_leak(void)
{
    static struct text text;
    text_free(&text);
    const code_t stream = oldest_live(newest_stream);
    const code_t event = oldest_live(newest_event);
    if (stream || event)
        text_printf(&text, "the %s from %s", stream ? "stream" : "event",
                    mark_place(stream ? stream : event));
    return fault_show(&text);
}
