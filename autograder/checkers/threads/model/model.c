/* Starts and ends a schedule. */
#include "model.h"

#include "context.h"
#include "fault.h"
#include "heap.h"
#include "objects.h"
#include "progress.h"
#include "races.h"
#include "scheduler.h"
#include "strategy.h"

#include <err.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_FORBIDDEN = 16,
    MAX_STATIC_BYTES = 4 << 20,
    SCRATCH_BYTES = 256 << 20
};

/* The linker's names for the two ends of the program's static variables. */
extern char __data_start[];
extern char _end[];

struct saved {
    uint64_t generation;
    char statics[];
};

struct model model;
static struct saved *saved;
static char *scratch;
static size_t scratch_used;
static struct {
    const char *prefix;
    size_t length;
    const char *instead;
} forbidden[MAX_FORBIDDEN];
static size_t forbidden_count;

void *model_reserve(size_t bytes)
{
    /* Asking for the same addresses each time makes a program that hashes pointers repeatable. */
    static uintptr_t next = (uintptr_t)1 << 37;
    const size_t rounding = (size_t)1 << 16;
    void *memory = mmap((void *)next, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        err(2, "the threads checker cannot reserve %zu MiB of addresses", bytes >> 20);
    next += (bytes / rounding + 2) * rounding;
    return memory;
}

void *model_scratch(size_t bytes, size_t alignment)
{
    const size_t offset = (scratch_used + alignment - 1) / alignment * alignment;
    if (bytes > SCRATCH_BYTES || offset + bytes > SCRATCH_BYTES)
        fault_raise(FAULT_BEYOND, "The checker has %d MiB for its notes on one run, and ran out.",
                    SCRATCH_BYTES >> 20);
    scratch_used = offset + bytes;
    return memset(scratch + offset, 0, bytes);
}

static size_t statics_size(void)
{
    return (uintptr_t)_end - (uintptr_t)__data_start;
}

void model_prepare(struct record *record, bool real_threads)
{
    model.record = record;
    model.threads = model_reserve(MAX_THREADS * sizeof *model.threads);
    saved = model_reserve(sizeof *saved + MAX_STATIC_BYTES);
    context_prepare(real_threads);
    heap_prepare();
    objects_prepare();
    progress_prepare();
    races_prepare();
    scratch = model_reserve(SCRATCH_BYTES);
}

bool model_save_statics(void)
{
    const bool fit = statics_size() <= MAX_STATIC_BYTES;
    if (fit)
        memcpy(saved->statics, __data_start, statics_size());
    return fit;
}

static void *run_body(void *unused)
{
    model.plan.body();
    (void)unused;
    model_finish();
}

void model_run(const struct plan *plan)
{
    if (saved->generation > 0)
        memcpy(__data_start, saved->statics, statics_size());
    model.generation = ++saved->generation;
    model.plan = *plan;

    struct record *record = model.record;
    record->seed = plan->seed;
    record->complete = false;
    record->fault = FAULT_NONE;
    record->crash_frame_count = 0;
    record->event_count = record->first_relevant = 0;
    memset(record->irrelevant, 0, sizeof record->irrelevant);
    record->earlier.what = NULL;
    record->script.count = 0;
    record->script.cut_short = false;
    record->trying[0] = record->text[0] = '\0';

    strategy_start();
    model.self = scheduler_spawn(plan->is_program ? "main" : "main thread", run_body, NULL);
    context_switch(CONTEXT_HOME, 0);
    model.self = NULL;
}

void model_close_record(void)
{
    model.record->steps = model.steps * context_step_cost();
    model.record->thread_count = model.thread_count;
    model.record->complete = true;
}

void model_finish(void)
{
    model_close_record();
    context_switch(model.self->id, CONTEXT_HOME);
    __builtin_unreachable();
}

void model_forbid(const char *prefix, const char *instead)
{
    for (size_t i = 0; i < forbidden_count; i++)
        if (forbidden[i].prefix == prefix)
            return;
    if (forbidden_count == MAX_FORBIDDEN)
        fault_raise(FAULT_BEYOND, "The test forbids more than %d calls.", MAX_FORBIDDEN);
    forbidden[forbidden_count].prefix = prefix;
    forbidden[forbidden_count].length = strlen(prefix);
    forbidden[forbidden_count++].instead = instead;
}

struct thread *model_enter(const char *call, const void *return_address, const void *frame)
{
    struct thread *self = model.self;
    if (!self) {
        warnx("the threads checker cannot follow %s before main; call it from a function", call);
        _exit(2);
    }
    self->call = call;
    self->site = thread_site(self, return_address);
    self->frame = frame;
    for (size_t i = 0; i < forbidden_count && self->depth > 0; i++)
        if (strncmp(call, forbidden[i].prefix, forbidden[i].length) == 0)
            fault_misuse("which this task does not allow. %s", forbidden[i].instead);
    return self;
}
