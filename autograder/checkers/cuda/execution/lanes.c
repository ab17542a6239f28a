/* The fibers on which lanes run, and the hooks that trace their path through the code. */
#include "lanes.h"

#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/registers.h"

enum {
    TRACE_EVENTS = 1024,
    MAX_POLL_COST = 4096,
    COST_OF_REPEAT = 64,
    MAX_DEPTH = 255,
    MAX_SIZE = 0xfffff
};

struct trace {
    struct event *events;
    size_t room;
};

static struct fiber *idle[MAX_THREADS_IN_BLOCK];
static size_t idle_count;

static struct trace traces[WARP_SIZE];
static struct trace *trace;
static size_t traced;        /* The events in it. */
static struct lane *running; /* Unlike gpu.lane, this is set before the kernel is entered. */
static struct fiber home;

static inline void add_event(enum event_kind kind, code_t code, uintptr_t address, size_t size)
{
    const unsigned depth = running->depth;
    const union key key = {
        {size < MAX_SIZE ? size : MAX_SIZE, kind, code, depth < MAX_DEPTH ? MAX_DEPTH - depth : 0}};
    trace->events[traced++] = (struct event){key, address};
}

/* There is always room for as many events as make a lane pause, and for one more than it has. */
static void make_room(void)
{
    trace->room += (size_t)2 * TRACE_EVENTS;
    trace->events = resize_array(trace->events, trace->room, sizeof *trace->events);
}

void lane_record(enum event_kind kind, code_t code, uintptr_t address, size_t size)
{
    add_event(kind, code, address, size);
    if (traced == trace->room)
        make_room();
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
    running->fiber->paused_at = __builtin_frame_address(0);
    FIBER_SWITCH(running->fiber, &home);
    running->fiber->paused_at = NULL;
    gpu.lane = running;
}

/* Giving way parts a lane from its warp, which spoils the counts. So it is soon only for a lane
 * that is plainly spinning. */
void lane_poll(code_t code, uintptr_t address)
{
    running->poll_cost += address && address == running->polled ? COST_OF_REPEAT : 1;
    running->polled = address;
    gpu.polls += address != 0;
    if (running->poll_cost >= MAX_POLL_COST) {
        running->poll_cost = 0;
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
    fiber_make(&gpu.fibers[gpu.fibers_made], reserve_memory(STACK_BYTES), STACK_BYTES,
               gpu.fibers_made);
    return &gpu.fibers[gpu.fibers_made++];
}

const struct event *lane_run(struct lane *lane)
{
    if (!lane->fiber) {
        lane->fiber = take_fiber();
        fiber_restart(lane->fiber, run_kernel);
    }
    running = lane;
    trace = &traces[lane->number % WARP_SIZE];
    traced = 0;
    if (trace->room == 0)
        make_room();
    threadIdx = gpu.thread_indices[lane->number];
    FIBER_SWITCH(&home, lane->fiber);
    running = NULL;
    gpu.steps += traced;
    return trace->events;
}

void lanes_reset(void)
{
    for (idle_count = 0; idle_count < gpu.fibers_made; idle_count++)
        idle[idle_count] = &gpu.fibers[idle_count];
    running = gpu.lane = NULL;
    races_abandon_block();
}

void labkit_cuda_enter(const char *kernel)
{
    if (!running || gpu.lane)
        RAISE_AT(FINDING_MISUSE, CALLER, "The kernel %s is called without <<<blocks, threads>>>.",
                 kernel);
    gpu.lane = running;
    if (running->number == 0) {
        gpu.kernel = kernel;
        gpu.kernel_code = CALLER;
        registers_check_block();
    }
    lane_record(EVENT_STEP, CALLER, 0, 0);
}

void labkit_cuda_return(void)
{
    if (gpu.lane)
        gpu.lane->returned = true;
}

__attribute__((noinline)) static void pause_at(code_t code)
{
    lane_stop(EVENT_PAUSE, code);
    lane_record(EVENT_STEP, code, 0, 0);
}

HOOK(void, __sanitizer_cov_trace_pc, void)
{
    if (!gpu.lane)
        return;
    if (traced < TRACE_EVENTS)
        add_event(EVENT_STEP, CALLER, 0, 0);
    else
        pause_at(CALLER);
}

/* The filter puts this in the place of that hook, before a call that only the host can make. */
HOOK(void, labkit_cuda_reaches_host, void)
{
    if (gpu.lane)
        fault_raise(FINDING_MISUSE,
                    "Host function. Here, or just after, %s calls a function that only the host "
                    "has:\n%sIn a __host__ __device__ function nvcc only warns of that, and the "
                    "kernel then goes wrong. The compiler's warning has the cure.\n",
                    describe_running(), mark_line(CALLER));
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
