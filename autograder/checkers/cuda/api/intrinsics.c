/* What a kernel calls to work with other threads: barriers, fences, warp calls and atomics. Only
 * one lane runs at a time, so an atomic is a plain update. */
#include "checkers/cuda/execution/accesses.h"
#include "checkers/cuda/execution/atomics.h"
#include "checkers/cuda/execution/lanes.h"
#include "checkers/cuda/execution/warp.h"
#include "checkers/cuda/state/happens_before.h"

#include <string.h>

/* The running lane. On the host, it is a fault to have called `what`. */
static struct lane *lane_calling(code_t code, const char *what)
{
    if (!gpu.lane)
        RAISE_AT(FINDING_MISUSE, code, "The host calls %s, which works only inside a kernel.",
                 what);
    return gpu.lane;
}

struct labkit_votes labkit_cuda_barrier(int vote)
{
    lane_calling(CALLER, "__syncthreads");
    gpu.votes_cast.yes += vote != 0;
    gpu.votes_cast.all++;
    lane_stop(EVENT_BARRIER, CALLER);
    return gpu.votes_counted;
}

void labkit_cuda_fence(int whole_device)
{
    lane_calling(CALLER, "__threadfence");
    order_fence(whole_device);
}

static labkit_bits join_call(struct warp_call call, code_t code)
{
    const char *name = warp_call_names[call.kind];
    const int width = call.width;
    struct lane *self = lane_calling(code, name);
    const unsigned own = self->number % WARP_SIZE;
    if (!(call.mask >> own & 1))
        RAISE_AT(FINDING_MISUSE, code,
                 "Bad mask. Lane %u calls %s with the mask 0x%08x, which leaves it out.", own, name,
                 call.mask);
    if (width < 1 || width > WARP_SIZE || (width & (width - 1)))
        RAISE_AT(FINDING_MISUSE, code,
                 "%s is given a width of %d. It must be 1, 2, 4, 8, 16 or 32.", name, width);
    self->call = call;
    lane_stop(EVENT_WARP_CALL, code);
    return self->call.result;
}

labkit_bits labkit_cuda_warp_call(enum labkit_warp_call kind, unsigned mask, labkit_bits value,
                                  int lane, int width)
{
    return join_call((struct warp_call){kind, mask, lane, width, .value = value}, CALLER);
}

unsigned labkit_cuda_reduce(enum labkit_atomic operation, enum labkit_number number, unsigned mask,
                            unsigned value)
{
    const struct warp_call call = {LABKIT_REDUCE, mask, 0, WARP_SIZE, value, 0, operation, number};
    return (unsigned)join_call(call, CALLER);
}

static enum access access_of(enum labkit_atomic operation)
{
    switch (operation) {
    case LABKIT_EXCHANGE:
        return ACCESS_SWAP;
    case LABKIT_MINIMUM:
    case LABKIT_MAXIMUM:
    case LABKIT_AND:
    case LABKIT_OR:
    case LABKIT_COMPARE:
        return ACCESS_TRY;
    default:
        return ACCESS_ATOMIC;
    }
}

labkit_bits labkit_cuda_atomic(enum labkit_atomic operation, enum labkit_number number, void *place,
                               size_t size, labkit_bits operand, labkit_bits expected)
{
    if (fiber_owns(lane_calling(CALLER, "an atomic function")->fiber, (uintptr_t)place))
        RAISE_AT(FINDING_MISUSE, CALLER,
                 "An atomic function is given a local variable. Each thread has its own, "
                 "and a GPU allows atomics only on global and shared memory.");
    if ((uintptr_t)place % size != 0)
        RAISE_AT(FINDING_MEMORY, CALLER,
                 "Misaligned address. An atomic on %zu bytes needs a multiple of %zu.", size, size);
    accesses_check(place, size, access_of(operation), CALLER);
    labkit_bits old = 0;
    memcpy(&old, place, size);
    if (operation != LABKIT_COMPARE || old == expected) {
        const labkit_bits result = atomics_combine(operation, number, size, old, operand);
        memcpy(place, &result, size);
    }
    const bool changed = memcmp(place, &old, size) != 0;
    if (changed)
        gpu.steps_at_store = gpu.steps;
    lane_poll(CALLER, changed ? 0 : (uintptr_t)place);
    return old;
}

void labkit_cuda_host_only(const char *what, const char *instead)
{
    if (gpu.lane)
        fault_raise(FINDING_LIMIT, "It uses %s, which the cuda checker does not model:\n%s%s\n",
                    what, mark_line(CALLER), instead);
}

void labkit_cuda_trap(void)
{
    RAISE_AT(FINDING_EXIT, CALLER, "Trap. Here %s calls __trap:", describe_running());
}
