/* C11 atomics and the __atomic and __sync builtins. model/stores.h says what each may read. */
#include "checkers/core/libc/atomics.h"
#include "accesses.h"
#include "checkers/threads/detectors/heap.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/drawing/lanes.h"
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

static bool is_seq_cst(int order)
{
    return (order & ORDER_MASK) == __ATOMIC_SEQ_CST;
}

static int order_of(const struct atomic_request *request)
{
    return request->failed ? request->failure_order : request->order;
}

static long long as_signed(atomic_value_t value, size_t size)
{
    return size == 4 ? (int32_t)value : (long long)value;
}

static bool would_write(const struct atomic_request *request, const struct store *source)
{
    return request->expected ? atomic_peek(request->expected, request->size) == source->value
                             : request->operation != ATOMIC_LOAD;
}

/* The index of the store that the operation reads, or writes just after. */
static size_t choose_source(const struct atomic_request *request, struct store **visible)
{
    struct store *last = races_last_store(request->address);
    stores_refresh(last, request->address, request->size);
    const size_t count = stores_list_visible(
        last, is_seq_cst(request->order) || is_seq_cst(request->failure_order), visible);
    size_t allowed[MAX_VISIBLE_STORES] = {0};
    size_t older = 0;
    for (size_t i = 1; i < count; i++)
        if (!visible[i - 1]->is_update || !would_write(request, visible[i]))
            allowed[++older] = i;
    return allowed[strategy_staleness(older)];
}

static void record_missed(struct event *event, const struct store *missed)
{
    event->missed.site = missed->site;
    event->missed.value = as_signed(missed->value, missed->size);
    event->missed.thread = missed->thread;
    event->missed.row_count = (uint32_t)missed->event;
    event->outcome = event->shows_before ? "STALE" : "OVERTAKEN";
    if (missed->event > 0 && missed->event + MAX_EVENTS > model.record->event_count)
        model.record->events[(missed->event - 1) % MAX_EVENTS].outcome = "MISSED";
}

/* `missed` is the store after the one that it read or followed, or NULL. */
static void record_operation(struct thread *self, const struct atomic_request *request,
                             atomic_value_t old, atomic_value_t now, const struct store *missed)
{
    if (request->operation == ATOMIC_LOAD) {
        self->counts.atomic_reads++;
    } else {
        self->counts.atomic_writes++;
        self->write_site = self->site;
    }
    struct event *event = self->event;
    if (event) {
        event->before = as_signed(old, request->size);
        event->after = as_signed(now, request->size);
        event->shows_before = request->operation != ATOMIC_STORE;
        event->shows_after = atomic_writes(request);
        event->relaxed = (request->order & ORDER_MASK) == __ATOMIC_RELAXED;
        if (model.is_drawn)
            lanes_aim((struct target){.variable = request->address});
    }
    if (event && request->failed)
        event->outcome = request->spurious ? "fails anyway, as a weak one may" : "fails";
    if (event && missed)
        record_missed(event, missed);
}

/* A store ends the release sequences of other threads. A read-modify-write continues them all. */
static void publish(struct thread *self, struct store *store, int order)
{
    stores_observe(store, is_seq_cst(order));
    if (!store->is_update && (releases(order) || clock_time(&store->heads, self->id) == 0)) {
        store->published = clock_cleared(store->published);
        store->heads = clock_cleared(store->heads);
    }
    if (releases(order)) {
        scheduler_release(&store->published);
        clock_tick(&store->heads, self->id);
    } else {
        clock_join(&store->published, &self->fenced);
    }
}

/* As atomic_carry_out, on a variable that holds *value. */
static void carry_out_on(struct atomic_request *request, atomic_value_t *value)
{
    /* A weak comparison may fail although the values are equal. */
    if (request->operation == ATOMIC_WEAK_COMPARE &&
        atomic_peek(request->expected, request->size) == *value) {
        request->failed = request->spurious = strategy_chance(WEAK_FAILURE_ODDS) == 0;
        model.self->looping.hidden_inputs++;
    }
    void *address = request->address;
    request->address = value;
    atomic_carry_out(request);
    request->address = address;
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

    struct store *visible[MAX_VISIBLE_STORES];
    const size_t index = choose_source(request, visible);
    const atomic_value_t old = visible[index]->value;
    atomic_value_t now = old;
    carry_out_on(request, &now);
    record_operation(self, request, old, now, index > 0 ? visible[index - 1] : NULL);

    const int order = order_of(request);
    if (request->operation != ATOMIC_STORE) {
        stores_observe(visible[index], is_seq_cst(order));
        clock_join(acquires(order) ? &self->clock : &self->pending, &visible[index]->published);
    }
    accesses_check(request->address, request->size,
                   ACCESS_ATOMIC | (atomic_writes(request) ? ACCESS_WRITE : ACCESS_READ),
                   self->site);
    if (atomic_writes(request)) {
        struct store *store = stores_insert(visible, index);
        store->value = now;
        store->is_update = request->operation != ATOMIC_STORE;
        publish(self, store, order);
    }
    if (atomic_writes(request) && index == 0) {
        memcpy(request->address, &now, request->size);
        progress_change(request->address, (uint64_t)(old ^ old >> 64), (uint64_t)(now ^ now >> 64));
    }

    self->event = NULL; /* An exchange that changes nothing is a failed try, but did not fail. */
    if (request->failed || (request->operation == ATOMIC_EXCHANGE && old == now))
        scheduler_failed_try();
    return old;
}

HOOK(void, __tsan_atomic_thread_fence, int order)
{
    struct thread *self = model.self;
    if (self && acquires(order))
        scheduler_acquire(&self->pending);
    if (self && is_seq_cst(order))
        stores_fence();
    if (self && releases(order))
        scheduler_release(&self->fenced);
}
