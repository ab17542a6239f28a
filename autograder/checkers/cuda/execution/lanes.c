/* The fibers on which lanes run, and the hooks that trace their path through the code. */
#include "lanes.h"

#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/registers.h"

/* For one block. */
enum {
    MAX_STEPS_IN_TEST = 30000000,
    MAX_STEPS_IN_PROGRAM = 1000000000
};

enum {
    TRACE_EVENTS = 1024,
    MAX_POLL_COST = 4096,
    COST_OF_REPEAT = 64,
    MAX_DEPTH = 255,
    MAX_SIZE = 0xfffff
};

static struct fiber *idle[MAX_THREADS_IN_BLOCK];
static size_t idle_count;

struct trace lane_traces[WARP_SIZE];

static struct lane *running; /* Unlike gpu.lane, this is set before the kernel is entered. */
static struct trace trace;   /* Its trace, so far. */
static uint64_t depth_key;   /* The part of its events' keys that its depth gives. */
static struct fiber home;

static void set_depth(unsigned depth)
{
    running->depth = depth;
    depth_key = (union key){.inverted_depth = depth < MAX_DEPTH ? MAX_DEPTH - depth : 0}.order;
}

static inline void add_event(enum event_kind kind, code_t code, size_t size)
{
    trace.keys[trace.length++].order =
        key_order(size < MAX_SIZE ? size : MAX_SIZE, kind, code) | depth_key;
}

/* There is always room for as many events as make a lane pause, and for one more than it has. */
__attribute__((noinline)) static void make_room(void)
{
    trace.room += (size_t)2 * TRACE_EVENTS;
    trace.keys = resize_array(trace.keys, trace.room, sizeof *trace.keys);
    trace.addresses = resize_array(trace.addresses, trace.room, sizeof *trace.addresses);
    lane_traces[running->number % WARP_SIZE] = trace;
}

void lane_record(enum event_kind kind, code_t code, uintptr_t address, size_t size)
{
    trace.addresses[trace.length] = address;
    add_event(kind, code, size);
    if (trace.length == trace.room)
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

static void check_progress(const struct lane *lane)
{
    /* A sampled block leaves some steps for the last one. */
    if (gpu.is_sampling && (long)gpu.steps > gpu.sampling_steps / 4 * 3)
        _longjmp(gpu.interrupted, BLOCK_CUT_SHORT);
    const unsigned max_steps = gpu.is_program ? MAX_STEPS_IN_PROGRAM : MAX_STEPS_IN_TEST;
    if (gpu.steps > max_steps && lane->waits_at != 0)
        fault_raise(FINDING_LIMIT,
                    "Endless loop, or far too much work for one block. After %u million steps,"
                    " %s is still running, near here:\n%s"
                    "If it waits for another thread, it must read a volatile or use an atomic.\n",
                    max_steps / 1000000, describe_thread(lane->number, gpu.block_serial),
                    mark_line(lane->waits_at));
}

/* No function returns between one lane and the next, so the processor can predict theirs. */
void lanes_run(unsigned warp, uint32_t mask)
{
    EACH_LANE (i, mask) {
        struct lane *lane = running = &gpu.lanes[warp * WARP_SIZE + i];
        lane->state = LANE_READY;
        if (!lane->fiber) {
            lane->fiber = take_fiber();
            fiber_restart(lane->fiber, run_kernel);
        }
        trace = lane_traces[i];
        trace.length = 0;
        if (trace.room == 0)
            make_room();
        set_depth(lane->depth);
        gpu.lane_stack = (uintptr_t)lane->fiber->stack;
        threadIdx = gpu.thread_indices[lane->number];
        FIBER_SWITCH(&home, lane->fiber);
        running = NULL;
        gpu.steps += lane_traces[i].length = trace.length;
        check_progress(lane);
    }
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
    if (trace.length < TRACE_EVENTS)
        add_event(EVENT_STEP, CALLER, 0);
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
        set_depth(running->depth + 1);
}

HOOK(void, __tsan_func_exit, void)
{
    if (running)
        set_depth(running->depth - 1);
}
