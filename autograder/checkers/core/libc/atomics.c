/* The compiler's hooks for atomics, in terms of a checker's atomic_perform. */
#include "atomics.h"

#include "checkers/core/hooks.h"

#include <stdint.h>

static atomic_value_t apply(enum atomic_operation operation, atomic_value_t old,
                            atomic_value_t operand)
{
    switch (operation) {
    case ATOMIC_ADD:
        return old + operand;
    case ATOMIC_SUB:
        return old - operand;
    case ATOMIC_AND:
        return old & operand;
    case ATOMIC_OR:
        return old | operand;
    case ATOMIC_XOR:
        return old ^ operand;
    case ATOMIC_NAND:
        return ~(old & operand);
    default:
        return operand;
    }
}

atomic_value_t atomic_carry_out(struct atomic_request *request)
{
    const atomic_value_t old = atomic_peek(request->address, request->size);
    if (request->expected)
        request->failed |= old != atomic_peek(request->expected, request->size);
    if (request->expected && request->failed)
        memcpy(request->expected, &old, request->size);
    if (atomic_writes(request)) {
        const atomic_value_t result = apply(request->operation, old, request->operand);
        memcpy(request->address, &result, request->size);
    }
    return old;
}

/* The rest of the request's fields follow the operation. */
#define REQUEST(operation, ...)                                                                    \
    {                                                                                              \
        operation, place, sizeof *place, __VA_ARGS__                                               \
    }
#define PERFORM(request) atomic_perform(request, __builtin_return_address(0), __builtin_dwarf_cfa())

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define UPDATE_HOOK(bits, type, name, kind)                                                        \
    HOOK(type, __tsan_atomic##bits##_##name, type *place, type value, int how)                     \
    {                                                                                              \
        struct atomic_request request = REQUEST(kind, value, .order = how);                        \
        return (type)PERFORM(&request);                                                            \
    }

#define COMPARE_HOOK(result, name, type, kind)                                                     \
    HOOK(result, name, type *place, type *old, type value, int how, int otherwise)                 \
    {                                                                                              \
        struct atomic_request request =                                                            \
            REQUEST(kind, value, old, how, .failure_order = otherwise);                            \
        PERFORM(&request);                                                                         \
        return !request.failed;                                                                    \
    }

#define ATOMIC_HOOKS(bits, type)                                                                   \
    HOOK(type, __tsan_atomic##bits##_load, type *place, int how)                                   \
    {                                                                                              \
        struct atomic_request request = REQUEST(ATOMIC_LOAD, .order = how);                        \
        return (type)PERFORM(&request);                                                            \
    }                                                                                              \
    HOOK(type, __tsan_atomic##bits##_compare_exchange_val, type *place, type old, type value,      \
         int how, int otherwise)                                                                   \
    {                                                                                              \
        struct atomic_request request =                                                            \
            REQUEST(ATOMIC_COMPARE, value, &old, how, .failure_order = otherwise);                 \
        return (type)PERFORM(&request);                                                            \
    }                                                                                              \
    UPDATE_HOOK(bits, type, store, ATOMIC_STORE)                                                   \
    UPDATE_HOOK(bits, type, exchange, ATOMIC_EXCHANGE)                                             \
    UPDATE_HOOK(bits, type, fetch_add, ATOMIC_ADD)                                                 \
    UPDATE_HOOK(bits, type, fetch_sub, ATOMIC_SUB)                                                 \
    UPDATE_HOOK(bits, type, fetch_and, ATOMIC_AND)                                                 \
    UPDATE_HOOK(bits, type, fetch_or, ATOMIC_OR)                                                   \
    UPDATE_HOOK(bits, type, fetch_xor, ATOMIC_XOR)                                                 \
    UPDATE_HOOK(bits, type, fetch_nand, ATOMIC_NAND)                                               \
    COMPARE_HOOK(int, __tsan_atomic##bits##_compare_exchange_strong, type, ATOMIC_COMPARE)         \
    COMPARE_HOOK(int, __tsan_atomic##bits##_compare_exchange_weak, type, ATOMIC_WEAK_COMPARE)
/* NOLINTEND(bugprone-macro-parentheses) */

ATOMIC_HOOKS(8, uint8_t)
ATOMIC_HOOKS(16, uint16_t)
ATOMIC_HOOKS(32, uint32_t)
ATOMIC_HOOKS(64, uint64_t)
ATOMIC_HOOKS(128, atomic_value_t)

/* gcc's sanitizer misses the comparison in an OpenMP reduction. -fno-inline-atomics makes it a call
 * to libatomic. */
COMPARE_HOOK(bool, wrapped___atomic_compare_exchange_1, uint8_t, ATOMIC_COMPARE)
COMPARE_HOOK(bool, wrapped___atomic_compare_exchange_2, uint16_t, ATOMIC_COMPARE)
COMPARE_HOOK(bool, wrapped___atomic_compare_exchange_4, uint32_t, ATOMIC_COMPARE)
COMPARE_HOOK(bool, wrapped___atomic_compare_exchange_8, uint64_t, ATOMIC_COMPARE)

HOOK(void, __tsan_atomic_signal_fence, int order)
{
    (void)order;
}

/* gcc calls this, from libatomic, after `+=` on an atomic float. */
HOOK(void, wrapped___atomic_feraiseexcept, int exceptions)
{
    (void)exceptions;
}
