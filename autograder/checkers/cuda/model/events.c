/* CUDA's events. One stands for the work that its stream held when it was last recorded, and for
 * none if it never was. */
#include "events.h"

#include "checkers/cuda/kernels.h"
#include "describe.h"
#include "errors.h"
#include "queues.h"

/* It is never freed, so that a late use of it is recognised. */
struct CUevent_st {
    bool timed;
    bool recorded;
    bool destroyed;
    code_t made_at;
    long steps;
    struct knowledge mark;
    struct CUevent_st *older;
};

static struct CUevent_st *newest;

code_t events_live(void)
{
    code_t made_at = 0;
    for (const struct CUevent_st *event = newest; event; event = event->older)
        made_at = event->destroyed ? made_at : event->made_at;
    return made_at;
}

/* False for a null handle, which a GPU answers with an error. */
static bool is_usable(cudaEvent_t handle, code_t code)
{
    const struct CUevent_st *event = newest;
    while (event && event != handle)
        event = event->older;
    if (handle && (!event || event->destroyed))
        RAISE_AT(FINDING_MISUSE, code, "Bad event. This one %s.",
                 event ? "has been destroyed" : "did not come from cudaEventCreate");
    return handle;
}

static cudaError_t create(cudaEvent_t *handle, unsigned flags, code_t code)
{
    struct CUevent_st *event = resize_array(NULL, 1, sizeof *event);
    *event = (struct CUevent_st){
        .timed = !(flags & cudaEventDisableTiming), .made_at = code, .older = newest};
    *handle = newest = event;
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    return create(event, flags, CALLER);
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return create(event, cudaEventDefault, CALLER);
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
    queues_wait(stream, &event->mark, CALLER);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    if (!is_usable(event, CALLER))
        return errors_set(cudaErrorInvalidResourceHandle);
    queues_host_waits(&event->mark);
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return is_usable(event, CALLER) ? queues_poll(&event->mark)
                                    : errors_set(cudaErrorInvalidResourceHandle);
}

/* A microsecond, and a nanosecond for each step: not a prediction, but the same in every run. */
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    if (!is_usable(start, CALLER) || !is_usable(end, CALLER) || !start->recorded ||
        !end->recorded || !start->timed || !end->timed)
        return errors_set(cudaErrorInvalidResourceHandle);
    if (queues_poll(&end->mark) != cudaSuccess || queues_poll(&start->mark) != cudaSuccess)
        return cudaErrorNotReady;
    *milliseconds = 1e-3F + 1e-6F * (float)(end->steps - start->steps);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    if (!is_usable(event, CALLER))
        return errors_set(cudaErrorInvalidResourceHandle);
    event->destroyed = true;
    return cudaSuccess;
}
