/* The C++ library's atomics, as in std::shared_ptr. The host has one thread, so each is a plain
 * update. */
#include "gpu.h"

#define UPDATE_HOOK(bits, Type, name, result)                                                      \
    HOOK(Type, __tsan_atomic##bits##_##name, Type place[], Type value)                             \
    {                                                                                              \
        const Type old = *place;                                                                   \
        *place = (Type)(result);                                                                   \
        return old;                                                                                \
    }
#define COMPARE_HOOK(bits, Type, name)                                                             \
    HOOK(bool, __tsan_atomic##bits##_##name, Type place[], Type expected[], Type value)            \
    {                                                                                              \
        const bool equal = *place == *expected;                                                    \
        *expected = *place;                                                                        \
        *place = equal ? value : *place;                                                           \
        return equal;                                                                              \
    }
#define ATOMIC_HOOKS(bits, Type)                                                                   \
    HOOK(Type, __tsan_atomic##bits##_load, const Type place[])                                     \
    {                                                                                              \
        return *place;                                                                             \
    }                                                                                              \
    HOOK(void, __tsan_atomic##bits##_store, Type place[], Type value)                              \
    {                                                                                              \
        *place = value;                                                                            \
    }                                                                                              \
    UPDATE_HOOK(bits, Type, exchange, value)                                                       \
    UPDATE_HOOK(bits, Type, fetch_add, old + value)                                                \
    UPDATE_HOOK(bits, Type, fetch_sub, old - value)                                                \
    UPDATE_HOOK(bits, Type, fetch_and, old &value)                                                 \
    UPDATE_HOOK(bits, Type, fetch_or, old | value)                                                 \
    UPDATE_HOOK(bits, Type, fetch_xor, old ^ value)                                                \
    COMPARE_HOOK(bits, Type, compare_exchange_strong)                                              \
    COMPARE_HOOK(bits, Type, compare_exchange_weak)
ATOMIC_HOOKS(8, uint8_t)
ATOMIC_HOOKS(16, uint16_t)
ATOMIC_HOOKS(32, uint32_t)
ATOMIC_HOOKS(64, uint64_t)

HOOK(void, __tsan_atomic_thread_fence, void)
{
}
