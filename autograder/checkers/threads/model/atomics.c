/* C11 atomics and the __atomic and __sync builtins, which all reach these hooks.
 *
 * A load always sees the latest store, so values are sequentially consistent. Memory orders decide
 * only what else becomes ordered, and so which plain accesses race. */
#include "fault.h"
#include "heap.h"
#include "progress.h"
#include "races.h"
#include "scheduler.h"
#include "strategy.h"

#include <string.h>

enum {
    ORDER_MASK = 0xff,
    WEAK_FAILURE_ODDS = 8
};

enum operation {
    LOAD,
    STORE,
    EXCHANGE,
    ADD,
    SUB,
    AND,
    OR,
    XOR,
    NAND,
    COMPARE,
    WEAK_COMPARE
};

static const struct {
    const char *call;
    const char *cell;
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

typedef unsigned __int128 value_t;

struct request {
    enum operation operation;
    void *address;
    size_t size;
    value_t operand;
    void *expected; /* For a comparison. It gets the value found, if that fails. */
    int order;
    int failure_order;
    bool failed;
    bool spurious;
};

static bool acquires(int order)
{
    order &= ORDER_MASK;
    return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}

static bool releases(int order)
{
    return (order & ORDER_MASK) >= __ATOMIC_RELEASE;
}

/* Both targets are little-endian. */
static value_t read_value(const void *address, size_t size)
{
    value_t value = 0;
    memcpy(&value, address, size);
    return value;
}

static value_t apply(enum operation operation, value_t old, value_t operand)
{
    switch (operation) {
    case ADD:
        return old + operand;
    case SUB:
        return old - operand;
    case AND:
        return old & operand;
    case OR:
        return old | operand;
    case XOR:
        return old ^ operand;
    case NAND:
        return ~(old & operand);
    default:
        return operand;
    }
}

static bool has_written(const struct request *request)
{
    return request->operation != LOAD && !request->failed;
}

static value_t carry_out(struct request *request)
{
    const value_t old = read_value(request->address, request->size);
    if (request->expected)
        request->failed |= old != read_value(request->expected, request->size);
    if (request->expected && request->failed)
        memcpy(request->expected, &old, request->size);
    if (has_written(request)) {
        const value_t result = apply(request->operation, old, request->operand);
        memcpy(request->address, &result, request->size);
    }
    return old;
}

/* A store ends the release sequences of other threads. A read-modify-write continues them all. */
static void synchronise(struct thread *self, const struct request *request)
{
    struct published *published = races_published(request->address);
    const int order = request->failed ? request->failure_order : request->order;
    if (request->operation != STORE)
        clock_join(acquires(order) ? &self->clock : &self->pending, &published->clock);
    races_check(request->address, request->size,
                ACCESS_ATOMIC | (has_written(request) ? ACCESS_WRITE : ACCESS_READ), self->site);
    if (!has_written(request))
        return;

    uint32_t *heads = &published->heads[self->id / 32];
    const uint32_t own_bit = 1U << self->id % 32;
    if (request->operation == STORE && (releases(order) || !(*heads & own_bit))) {
        published->clock.length = 0;
        memset(published->heads, 0, sizeof published->heads);
    }
    if (releases(order)) {
        scheduler_release(&published->clock);
        *heads |= own_bit;
    } else {
        clock_join(&published->clock, &self->fenced);
    }
}

static long long as_signed(value_t value, size_t size)
{
    return size == 4 ? (int32_t)value : (long long)value;
}

static void tell(struct thread *self, const struct request *request, value_t old)
{
    const value_t now = read_value(request->address, request->size);
    progress_change(request->address, (uint64_t)(old ^ old >> 64), (uint64_t)(now ^ now >> 64));
    if (request->operation == LOAD) {
        self->counts.atomic_reads++;
    } else {
        self->counts.atomic_writes++;
        self->write_site = self->site;
    }
    if (self->event) {
        self->event->before = as_signed(old, request->size);
        self->event->after = as_signed(now, request->size);
        self->event->shows_before = request->operation != STORE;
        self->event->shows_after = has_written(request);
        self->event->relaxed = (request->order & ORDER_MASK) == __ATOMIC_RELAXED;
    }
    if (request->failed && self->event)
        scheduler_outcome(request->spurious ? "fails anyway, as a weak one may" : "fails");
    self->event = NULL; /* An exchange that changes nothing is a failed try, but did not fail. */
    if (request->failed || (request->operation == EXCHANGE && old == now))
        scheduler_failed_try();
}

static value_t perform(struct request *request, const void *return_address, const void *frame)
{
    if (!model.self)
        return carry_out(request);
    struct thread *self = model_enter(names[request->operation].call, return_address, frame);
    scheduler_step(names[request->operation].cell, request->address);
    heap_check(request->address, request->size, "uses it", self->site);
    if (heap_is_untouched(request->address, request->size)) {
        if (request->operation != STORE)
            fault_misuse("on an atomic variable that was never initialised.");
        scheduler_drop_event(); /* This is atomic_init, which would pass for a relaxed store. */
    }

    /* A weak comparison may fail although the values are equal. */
    if (request->operation == WEAK_COMPARE &&
        memcmp(request->address, request->expected, request->size) == 0) {
        request->failed = request->spurious = strategy_chance(WEAK_FAILURE_ODDS) == 0;
        self->looping.noise++;
    }
    const value_t old = carry_out(request);
    tell(self, request, old);
    synchronise(self, request);
    return old;
}

#define PERFORM(request) perform(request, CALLER, __builtin_dwarf_cfa())

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define UPDATE_HOOK(bits, type, name, kind)                                                        \
    HOOK(type, __tsan_atomic##bits##_##name, type *place, type value, int how)                     \
    {                                                                                              \
        struct request request = {kind, place, sizeof(type), value, NULL, how, 0, false, false};   \
        return (type)PERFORM(&request);                                                            \
    }

#define COMPARE_HOOK(bits, type, name, kind)                                                       \
    HOOK(int, __tsan_atomic##bits##_##name, type *place, type *old, type value, int how,           \
         int otherwise)                                                                            \
    {                                                                                              \
        struct request request = {kind, place,     sizeof(type), value, old,                       \
                                  how,  otherwise, false,        false};                           \
        PERFORM(&request);                                                                         \
        return !request.failed;                                                                    \
    }

#define ATOMIC_HOOKS(bits, type)                                                                   \
    HOOK(type, __tsan_atomic##bits##_load, type *place, int how)                                   \
    {                                                                                              \
        struct request request = {LOAD, place, sizeof(type), 0, NULL, how, 0, false, false};       \
        return (type)PERFORM(&request);                                                            \
    }                                                                                              \
    HOOK(type, __tsan_atomic##bits##_compare_exchange_val, type *place, type old, type value,      \
         int how, int otherwise)                                                                   \
    {                                                                                              \
        struct request request = {COMPARE, place,     sizeof(type), value, &old,                   \
                                  how,     otherwise, false,        false};                        \
        return (type)PERFORM(&request);                                                            \
    }                                                                                              \
    UPDATE_HOOK(bits, type, store, STORE)                                                          \
    UPDATE_HOOK(bits, type, exchange, EXCHANGE)                                                    \
    UPDATE_HOOK(bits, type, fetch_add, ADD)                                                        \
    UPDATE_HOOK(bits, type, fetch_sub, SUB)                                                        \
    UPDATE_HOOK(bits, type, fetch_and, AND)                                                        \
    UPDATE_HOOK(bits, type, fetch_or, OR)                                                          \
    UPDATE_HOOK(bits, type, fetch_xor, XOR)                                                        \
    UPDATE_HOOK(bits, type, fetch_nand, NAND)                                                      \
    COMPARE_HOOK(bits, type, compare_exchange_strong, COMPARE)                                     \
    COMPARE_HOOK(bits, type, compare_exchange_weak, WEAK_COMPARE)

/* gcc's sanitizer misses the comparison in an OpenMP reduction. -fno-inline-atomics makes it a call
 * to libatomic. */
#define LIBRARY_COMPARE_HOOK(bytes, type)                                                          \
    HOOK(bool, wrapped___atomic_compare_exchange_##bytes, type *place, type *old, type value,      \
         int how, int otherwise)                                                                   \
    {                                                                                              \
        struct request request = {COMPARE, place,     sizeof(type), value, old,                    \
                                  how,     otherwise, false,        false};                        \
        PERFORM(&request);                                                                         \
        return !request.failed;                                                                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

LIBRARY_COMPARE_HOOK(1, uint8_t)
LIBRARY_COMPARE_HOOK(2, uint16_t)
LIBRARY_COMPARE_HOOK(4, uint32_t)
LIBRARY_COMPARE_HOOK(8, uint64_t)

ATOMIC_HOOKS(8, uint8_t)
ATOMIC_HOOKS(16, uint16_t)
ATOMIC_HOOKS(32, uint32_t)
ATOMIC_HOOKS(64, uint64_t)
ATOMIC_HOOKS(128, value_t)

HOOK(void, __tsan_atomic_thread_fence, int order)
{
    struct thread *self = model.self;
    if (self && acquires(order))
        scheduler_acquire(&self->pending);
    if (self && releases(order))
        scheduler_release(&self->fenced);
}

HOOK(void, __tsan_atomic_signal_fence, int order)
{
    (void)order;
}

/* gcc calls this, from libatomic, after `+=` on an atomic float. */
HOOK(void, wrapped___atomic_feraiseexcept, int exceptions)
{
    (void)exceptions;
}
