/* The fibers on which lanes run, and the hooks that trace their path through the code. */
#include "lanes.h"

#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/budget.h"
#include "checkers/cuda/state/registers.h"
#include "patches.h"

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

struct tracer tracer;

static struct lane *running; /* Unlike gpu.lane, this is set before the kernel is entered. */
static struct trace *trace;  /* Its trace, whose length is known only when it stops. */
static struct fiber home;

/* The untraced lanes that have yet to take their turn. */
static struct lane *queued_warp;
static uint32_t queued;

static void set_depth(unsigned depth)
{
    running->depth = depth;
    tracer.depth_key =
        (union key){.inverted_depth = depth < MAX_DEPTH ? MAX_DEPTH - depth : 0}.order;
}

static void trace_from(size_t length)
{
    tracer.next = trace->keys + length;
    tracer.last = trace->keys + trace->room - 1;
    tracer.to_address = (uintptr_t)trace->addresses - (uintptr_t)trace->keys;
}

static void enter_kernel_code(void)
{
    gpu.lane = running;
    tracer.pause_at = gpu.is_untraced ? NULL : trace->keys + TRACE_EVENTS;
}

/* There is always room for as many events as make a lane pause, and for one more than it has. */
__attribute__((noinline)) static void make_room(void)
{
    trace->room += (size_t)2 * TRACE_EVENTS;
    trace->keys = resize_array(trace->keys, trace->room, sizeof *trace->keys);
    trace->addresses = resize_array(trace->addresses, trace->room, sizeof *trace->addresses);
}

void lane_record(enum event_kind kind, code_t code, uintptr_t address, size_t size)
{
    lane_add_access(kind, code, address, size < MAX_SIZE ? size : MAX_SIZE);
    if (tracer.next <= tracer.last)
        return;
    const size_t length = trace->room;
    make_room();
    trace_from(length);
    enter_kernel_code();
}

static void end_trace(enum event_kind kind, code_t code)
{
    if (running->has_suspect)
        races_settle(kind != EVENT_PAUSE);
    running->last_read = kind == EVENT_PAUSE ? running->last_read : 0;
    lane_record(kind, code, 0, 0);
    running->waits_at = code;
    gpu.lane = NULL;
    tracer.pause_at = NULL;
}

void lane_stop(enum event_kind kind, code_t code)
{
    if (gpu.is_untraced) {
        running->state = kind == EVENT_BARRIER     ? LANE_AT_BARRIER
                         : kind == EVENT_WARP_CALL ? LANE_AT_WARP_CALL
                                                   : LANE_READY;
        running->waits_at = code;
        gpu.lane = NULL;
    } else {
        end_trace(kind, code);
        counts_note_stack((uintptr_t)__builtin_frame_address(0),
                          (uintptr_t)running->fiber->stack_end);
    }
    running->returned = running->returned && kind == EVENT_PAUSE;
    running->fiber->paused_at = __builtin_frame_address(0);
    FIBER_SWITCH(running->fiber, &home);
    running->fiber->paused_at = NULL;
    enter_kernel_code();
}

/* Giving way parts a lane from its warp, which spoils the counts. So it is soon only for a lane
 * that is plainly spinning. */
void lane_poll(code_t code, uintptr_t address)
{
    const bool is_spinning = address && (address == running->polled || gpu.is_interleaved);
    running->poll_cost += is_spinning ? COST_OF_REPEAT : 1;
    running->polled = address;
    gpu.polls += address != 0;
    gpu.steps += gpu.is_untraced;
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
        trace = &lane_traces[i];
        if (trace->room == 0)
            make_room();
        trace_from(0);
        set_depth(lane->depth);
        gpu.lane_stack = (uintptr_t)lane->fiber->stack;
        threadIdx = gpu.thread_indices[lane->number];
        FIBER_SWITCH(&home, lane->fiber);
        running = NULL;
        gpu.steps += trace->length = (size_t)(tracer.next - trace->keys);
        check_progress(lane);
    }
}

static struct lane *next_in_queue(void)
{
    return &queued_warp[__builtin_ctz(queued)];
}

static void take_from_queue(void)
{
    running = next_in_queue();
    queued &= queued - 1;
    threadIdx = gpu.thread_indices[running->number];
}

/* A lane that has never had to wait hands its fiber straight to the next, so a kernel without
 * barriers is just called in a loop. */
static void run_untraced_kernels(void)
{
    struct fiber *fiber = running->fiber;
    for (;;) {
        gpu.launch->call(gpu.launch->closure);
        running->state = LANE_FINISHED;
        gpu.lane = NULL;
        if (!queued || next_in_queue()->fiber)
            break;
        take_from_queue();
        running->fiber = fiber;
    }
    idle[idle_count++] = fiber;
    FIBER_SWITCH(fiber, &home);
}

void lanes_run_untraced(unsigned warp, uint32_t mask)
{
    queued_warp = &gpu.lanes[(size_t)warp * WARP_SIZE];
    for (queued = mask; queued;) {
        take_from_queue();
        running->state = LANE_READY;
        if (!running->fiber) {
            running->fiber = take_fiber();
            fiber_restart(running->fiber, run_untraced_kernels);
        }
        gpu.lane_stack = (uintptr_t)running->fiber->stack;
        FIBER_SWITCH(&home, running->fiber);
    }
    running = NULL;
}

void lanes_reset(void)
{
    for (idle_count = 0; idle_count < gpu.fibers_made; idle_count++)
        idle[idle_count] = &gpu.fibers[idle_count];
    running = gpu.lane = NULL;
    tracer.pause_at = NULL;
    races_abandon_block();
}

void labkit_cuda_enter(const char *kernel)
{
    if (!running || gpu.lane)
        RAISE_AT(FINDING_MISUSE, CALLER, "The kernel %s is called without <<<blocks, threads>>>.",
                 kernel);
    enter_kernel_code();
    if (gpu.is_untraced)
        return;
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
    if ((uintptr_t)tracer.next < (uintptr_t)tracer.pause_at)
        tracer.next++->order = key_order(0, EVENT_STEP, CALLER) | tracer.depth_key;
    else if (gpu.is_untraced || (budget.has_unchecked_host_loads && !gpu.launch))
        patches_remove_call(CALLER);
    else if (gpu.lane)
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
    if (gpu.is_untraced)
        patches_remove_call(CALLER);
    else if (running)
        set_depth(running->depth + 1);
}

HOOK(void, __tsan_func_exit, void)
{
    if (gpu.is_untraced)
        patches_remove_call(CALLER);
    else if (running)
        set_depth(running->depth - 1);
}
