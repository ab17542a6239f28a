/* The fibers on which lanes run, and the hooks that trace their path through the code. */
#include "lanes.h"

#include "checkers/core/fiber.h"
#include "describe.h"
#include "grid.h"
#include "races.h"

enum {
    STACK_BYTES = 1 << 20,
    TRACE_EVENTS = 1024,
    PATIENCE = 4096,
    COST_OF_REPEAT = 64,
    DEEPEST_CALL = 255,
    LARGEST_SIZE = 0xfffff
};

struct trace {
    struct event *events;
    size_t room;
    size_t count;
};

static struct fiber fibers[MAX_THREADS_IN_BLOCK];
static size_t fibers_made;
static struct fiber *idle[MAX_THREADS_IN_BLOCK];
static size_t idle_count;

static struct trace traces[WARP_SIZE];
static struct trace *trace;
static struct lane *running; /* Unlike gpu.lane, this is set before the kernel is entered. */
static struct fiber home;

void lane_record(enum event_kind kind, code_t code, uintptr_t address, size_t size)
{
    if (trace->count == trace->room) {
        trace->room += (size_t)2 * TRACE_EVENTS;
        trace->events = resize_array(trace->events, trace->room, sizeof *trace->events);
    }
    const uint64_t height = running->depth < DEEPEST_CALL ? DEEPEST_CALL - running->depth : 0;
    const uint64_t key = height << 56 | (uint64_t)code << 24 | (uint64_t)kind << 20 |
                         (size < LARGEST_SIZE ? size : LARGEST_SIZE);
    trace->events[trace->count++] = (struct event){key, address};
}

static void end_trace(enum event_kind kind, code_t code)
{
    races_settle(kind != EVENT_PAUSE);
    lane_record(kind, code, 0, 0);
    running->waits_at = code;
    gpu.lane = NULL;
}

void lane_stop(enum event_kind kind, code_t code)
{
    end_trace(kind, code);
    running->returned = running->returned && kind == EVENT_PAUSE;
    FIBER_SWITCH(running->fiber, &home);
    gpu.lane = running;
}

/* Giving way parts a lane from its warp, which spoils the counts. So it is soon only for a lane
 * that is plainly spinning. */
void lane_poll(code_t code, uintptr_t address)
{
    running->impatience += address && address == running->polled ? COST_OF_REPEAT : 1;
    running->polled = address;
    if (running->impatience >= PATIENCE) {
        running->impatience = 0;
        lane_stop(EVENT_POLL, code);
    }
}

static void run_kernel(void)
{
    gpu.launch->call(gpu.launch->closure);
    if (!gpu.lane)
        RAISE_AT(FINDING_MISUSE, gpu.launched_at,
                 "%s is launched, but is not a __global__ function.", gpu.launch->name);
    end_trace(EVENT_FINISH, 0);
    idle[idle_count++] = running->fiber;
    FIBER_SWITCH(running->fiber, &home);
}

static struct fiber *take_fiber(void)
{
    if (idle_count > 0)
        return idle[--idle_count];
    fiber_make(&fibers[fibers_made], reserve_memory(STACK_BYTES), STACK_BYTES, fibers_made);
    return &fibers[fibers_made++];
}

const struct event *lane_run(struct lane *lane)
{
    if (!lane->fiber) {
        lane->fiber = take_fiber();
        fiber_restart(lane->fiber, run_kernel);
    }
    running = lane;
    trace = &traces[lane->number % WARP_SIZE];
    trace->count = 0;
    threadIdx = grid_thread_index(lane->number);
    FIBER_SWITCH(&home, lane->fiber);
    running = NULL;
    gpu.steps += trace->count;
    return trace->events;
}

bool lane_owns(const struct lane *lane, uintptr_t address)
{
    return address - (uintptr_t)lane->fiber->stack < STACK_BYTES;
}

bool lanes_own(uintptr_t address)
{
    for (size_t i = 0; i < fibers_made; i++)
        if (address - (uintptr_t)fibers[i].stack < STACK_BYTES)
            return true;
    return false;
}

void lanes_reset(void)
{
    for (idle_count = 0; idle_count < fibers_made; idle_count++)
        idle[idle_count] = &fibers[idle_count];
    running = gpu.lane = NULL;
}

struct lane *lane_calling(code_t code, const char *what)
{
    if (!gpu.lane)
        RAISE_AT(FINDING_MISUSE, code, "The host calls %s, which works only inside a kernel.",
                 what);
    return gpu.lane;
}

void labkit_cuda_enter(const char *kernel, unsigned most_threads)
{
    if (!running || gpu.lane)
        RAISE_AT(FINDING_MISUSE, CALLER, "The kernel %s is called without <<<blocks, threads>>>.",
                 kernel);
    gpu.lane = running;
    gpu.kernel = kernel;
    gpu.kernel_code = CALLER;
    if (most_threads > 0 && gpu.threads > most_threads)
        grid_abandon("its block has more threads than the kernel's __launch_bounds__ allow");
    lane_record(EVENT_STEP, CALLER, 0, 0);
}

void labkit_cuda_return(void)
{
    if (gpu.lane)
        gpu.lane->returned = true;
}

void labkit_cuda_host_only(const char *what, const char *instead)
{
    if (gpu.lane)
        fault_raise(FINDING_LIMIT, "It uses %s, which the cuda checker does not model:\n%s%s\n",
                    what, mark_line(CALLER), instead);
}

HOOK(void, __sanitizer_cov_trace_pc, void)
{
    if (!gpu.lane)
        return;
    if (trace->count >= TRACE_EVENTS)
        lane_stop(EVENT_PAUSE, CALLER);
    lane_record(EVENT_STEP, CALLER, 0, 0);
}

HOOK(void, __tsan_func_entry, const void *caller)
{
    (void)caller;
    if (running)
        running->depth++;
}

HOOK(void, __tsan_func_exit, void)
{
    if (running)
        running->depth--;
}
