/* Starts and ends a schedule. */
#include "model.h"

#include "context.h"
#include "describe.h"
#include "heap.h"
#include "objects.h"
#include "progress.h"
#include "races.h"
#include "scheduler.h"
#include "strategy.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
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

void *model_scratch(size_t bytes, size_t alignment)
{
    const size_t offset = (scratch_used + alignment - 1) / alignment * alignment;
    if (bytes > SCRATCH_BYTES || offset + bytes > SCRATCH_BYTES)
        fault_raise(FINDING_LIMIT, "The checker has %d MiB for its notes on one run, and ran out.",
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
    model.threads = reserve_memory(MAX_THREADS * sizeof *model.threads);
    saved = reserve_memory(sizeof *saved + MAX_STATIC_BYTES);
    context_prepare(real_threads);
    heap_prepare();
    objects_prepare();
    progress_prepare();
    races_prepare();
    scratch = reserve_memory(SCRATCH_BYTES);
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
    record->fault.kind = FINDING_NONE;
    record->event_count = record->first_relevant = 0;
    memset(record->irrelevant, 0, sizeof record->irrelevant);
    record->earlier.what = NULL;
    record->script.count = 0;
    record->script.cut_short = false;
    record->trying[0] = '\0';

    strategy_start();
    model.self = scheduler_spawn(plan->is_program ? "main" : "main thread", run_body, NULL);
    context_switch(CONTEXT_HOME, 0);
    model.self = NULL;
}

static void close_record(void)
{
    model.record->steps = model.steps * context_step_cost();
    model.record->thread_count = model.thread_count;
    model.record->complete = true;
}

void model_finish(void)
{
    close_record();
    context_switch(model.self->id, CONTEXT_HOME);
    __builtin_unreachable();
}

void fault_deliver(const struct fault *fault)
{
    model.record->fault = *fault;
    if (model.plan.stop_at_fault)
        abort();
    if (fault->kind != FINDING_CRASH)
        model_finish();
    close_record();
    _exit(0);
}

void model_forbid(const char *prefix, const char *instead)
{
    for (size_t i = 0; i < forbidden_count; i++)
        if (forbidden[i].prefix == prefix)
            return;
    if (forbidden_count == MAX_FORBIDDEN)
        fault_raise(FINDING_LIMIT, "The test forbids more than %d calls.", MAX_FORBIDDEN);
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
            raise_misuse("which this task does not allow. %s", forbidden[i].instead);
    return self;
}
