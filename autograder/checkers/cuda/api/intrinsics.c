/* What a kernel calls to work with other threads: barriers, fences and warp calls. */
#include "intrinsics.h"

#include "checkers/cuda/execution/lanes.h"
#include "checkers/cuda/execution/warp.h"
#include "checkers/cuda/include/labkit_library.h"
#include "checkers/cuda/state/happens_before.h"

struct lane *intrinsics_lane(code_t code, const char *what)
{
    if (!gpu.lane)
        RAISE_AT(FINDING_MISUSE, code, "The host calls %s, which works only inside a kernel.",
                 what);
    return gpu.lane;
}

struct labkit_votes labkit_cuda_barrier(int vote)
{
    intrinsics_lane(CALLER, "__syncthreads");
    gpu.votes_cast.yes += vote != 0;
    gpu.votes_cast.all++;
    lane_stop(EVENT_BARRIER, CALLER);
    return gpu.votes_counted;
}

void labkit_cuda_fence(int whole_device)
{
    intrinsics_lane(CALLER, "__threadfence");
    order_fence(whole_device);
}

__attribute__((always_inline)) inline labkit_bits intrinsics_join(struct warp_call call,
                                                                  code_t code)
{
    const char *name = warp_call_names[call.kind];
    const int width = call.width;
    struct lane *self = intrinsics_lane(code, name);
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
    return intrinsics_join((struct warp_call){kind, mask, lane, width, .value = value}, CALLER);
}

unsigned labkit_cuda_reduce(enum labkit_atomic operation, enum labkit_number number, unsigned mask,
                            unsigned value)
{
    const struct warp_call call = {LABKIT_REDUCE, mask, 0, WARP_SIZE, value, 0, operation, number};
    return (unsigned)intrinsics_join(call, CALLER);
}

static _Noreturn void refuse(const char *what, const char *instead, code_t code)
{
    fault_raise(FINDING_LIMIT, "It uses %s, which the cuda checker does not model:\n%s%s\n", what,
                mark_line(code), instead);
}

void labkit_cuda_refuse(const char *what, const char *instead)
{
    refuse(what, instead, CALLER);
}

void labkit_cuda_host_only(const char *what, const char *instead)
{
    if (gpu.lane)
        refuse(what, instead, CALLER);
}

void labkit_cuda_trap(void)
{
    RAISE_AT(FINDING_EXIT, CALLER, "Trap. Here %s calls __trap:", describe_running());
}
