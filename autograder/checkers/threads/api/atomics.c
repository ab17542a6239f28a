/* C11 atomics and the __atomic and __sync builtins.
 *
 * A load always sees the latest store, so values are sequentially consistent. Memory orders decide
 * only what else becomes ordered, and so which plain accesses race. */
#include "checkers/core/libc/atomics.h"
#include "accesses.h"
#include "checkers/threads/detectors/heap.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/scheduler/scheduler.h"
#include "checkers/threads/scheduler/strategy.h"

enum {
    ORDER_MASK = 0xff,
    WEAK_FAILURE_ODDS = 8
};

static const struct {
    const char *call;
    const char *label;
} names[] = {{"atomic_load", "load"},
             {"atomic_store", "store"},
             {"atomic_exchange", "exchange"},
             {"atomic_fetch_add", "add"},
             {"atomic_fetch_sub", "subtract"},
             {"atomic_fetch_and", "and"},
             {"atomic_fetch_or", "or"},
             {"atomic_fetch_xor", "xor"},
             {"atomic_fetch_nand", "nand"},
             {"atomic_compare_exchange_strong", "compare-exchange"},
             {"atomic_compare_exchange_weak", "compare-exchange"}};

static bool acquires(int order)
{
    order &= ORDER_MASK;
    return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}

static bool releases(int order)
{
    return (order & ORDER_MASK) >= __ATOMIC_RELEASE;
}

/* A store ends the release sequences of other threads. A read-modify-write continues them all. */
static void synchronise(struct thread *self, const struct atomic_request *request)
{
    struct published *published = races_published(request->address);
    const int order = request->failed ? request->failure_order : request->order;
    if (request->operation != ATOMIC_STORE)
        clock_join(acquires(order) ? &self->clock : &self->pending, &published->clock);
    accesses_check(request->address, request->size,
                   ACCESS_ATOMIC | (atomic_writes(request) ? ACCESS_WRITE : ACCESS_READ),
                   self->site);
    if (!atomic_writes(request))
        return;

    if (request->operation == ATOMIC_STORE &&
        (releases(order) || clock_time(&published->heads, self->id) == 0))
        published->clock.length = published->heads.length = 0;
    if (releases(order)) {
        scheduler_release(&published->clock);
        clock_tick(&published->heads, self->id);
    } else {
        clock_join(&published->clock, &self->fenced);
    }
}

static long long as_signed(atomic_value_t value, size_t size)
{
    return size == 4 ? (int32_t)value : (long long)value;
}

static void record_operation(struct thread *self, const struct atomic_request *request,
                             atomic_value_t old)
{
    const atomic_value_t now = atomic_peek(request->address, request->size);
    progress_change(request->address, (uint64_t)(old ^ old >> 64), (uint64_t)(now ^ now >> 64));
    if (request->operation == ATOMIC_LOAD) {
        self->counts.atomic_reads++;
    } else {
        self->counts.atomic_writes++;
        self->write_site = self->site;
    }
    if (self->event) {
        self->event->before = as_signed(old, request->size);
        self->event->after = as_signed(now, request->size);
        self->event->shows_before = request->operation != ATOMIC_STORE;
        self->event->shows_after = atomic_writes(request);
        self->event->relaxed = (request->order & ORDER_MASK) == __ATOMIC_RELAXED;
    }
    if (request->failed && self->event)
        scheduler_outcome(request->spurious ? "fails anyway, as a weak one may" : "fails");
    self->event = NULL; /* An exchange that changes nothing is a failed try, but did not fail. */
    if (request->failed || (request->operation == ATOMIC_EXCHANGE && old == now))
        scheduler_failed_try();
}

atomic_value_t atomic_perform(struct atomic_request *request, const void *caller, const void *frame)
{
    if (!model.self)
        return atomic_carry_out(request);
    struct thread *self = model_enter(names[request->operation].call, caller, frame);
    scheduler_step(names[request->operation].label, request->address);
    heap_check(request->address, request->size, "uses it", self->site);
    if (heap_is_untouched(request->address, request->size)) {
        if (request->operation != ATOMIC_STORE)
            raise_misuse("on an atomic variable that was never initialised.");
        scheduler_drop_event(); /* This is atomic_init, which would pass for a relaxed store. */
    }

    /* A weak comparison may fail although the values are equal. */
    if (request->operation == ATOMIC_WEAK_COMPARE &&
        memcmp(request->address, request->expected, request->size) == 0) {
        request->failed = request->spurious = strategy_chance(WEAK_FAILURE_ODDS) == 0;
        self->looping.hidden_inputs++;
    }
    const atomic_value_t old = atomic_carry_out(request);
    record_operation(self, request, old);
    synchronise(self, request);
    return old;
}

HOOK(void, __tsan_atomic_thread_fence, int order)
{
    struct thread *self = model.self;
    if (self && acquires(order))
        scheduler_acquire(&self->pending);
    if (self && releases(order))
        scheduler_release(&self->fenced);
}
