/* The hooks that run at every load, store and comparison, and so must be quick. */
#include "checkers/core/hooks.h"

#include "checkers/core/checked_code.h"
#include "checkers/core/fast_forward.h"
#include "checkers/core/huge.h"
#include "checkers/core/shadow.h"
#include "sanitizer.h"

/* gcc fills a local variable with UNSET_BYTE, and clang with this. */
#ifdef __clang__
#define UNSET_LOCAL (0xaa * (UINT64_MAX / UINT8_MAX))
#else
#define UNSET_LOCAL UNSET_WORD
#endif

enum {
    NARROW_STORES = 64
};

static const char *narrow_stores[NARROW_STORES];

static inline bool is_unset_32(uint32_t value)
{
    return value == (uint32_t)UNSET_WORD || value == (uint32_t)UNSET_LOCAL;
}

/* An int may have been widened. */
static inline bool is_unset_64(uint64_t value)
{
    const uint32_t high = (uint32_t)(value >> 32);
    return is_unset_32((uint32_t)value) &&
           (high == (uint32_t)value || high == 0 || high == UINT32_MAX);
}

__attribute__((always_inline)) static inline void check(const char *address, size_t size,
                                                        bool stores, const void *caller)
{
    const uintptr_t start = (uintptr_t)address;
    if (shadow_forbids(start + size - 1) ||
        (start % GRANULE_BYTES + size > GRANULE_BYTES && shadow_read(start) != 0) ||
        huge_accesses_left > 0)
        sanitizer_check(address, size, stores, caller);

    /* One or two bytes often have that value by chance, so their whole word must, and they must not
     * have been written lately. */
    typedef const uint32_t __attribute__((may_alias)) word_t;
    const char **recent = &narrow_stores[start % NARROW_STORES];
    if (stores && size < sizeof(word_t))
        *recent = address;
    if (!stores && is_unset_32(*(word_t *)(address - start % sizeof(word_t))) && *recent != address)
        sanitizer_note_unset(caller);
}

/* gcc calls the first name, and clang the second. */
#define ADDRESS_HOOK(name, size, stores)                                                           \
    HOOK(void, __asan_##name##size##_noabort, const char *address)                                 \
    {                                                                                              \
        check(address, size, stores, __builtin_return_address(0));                                 \
    }                                                                                              \
    SAME_HOOK(__asan_##name##size, __asan_##name##size##_noabort);

#define ADDRESS_HOOKS(name, stores)                                                                \
    ADDRESS_HOOK(name, 1, stores)                                                                  \
    ADDRESS_HOOK(name, 2, stores)                                                                  \
    ADDRESS_HOOK(name, 4, stores)                                                                  \
    ADDRESS_HOOK(name, 8, stores)                                                                  \
    ADDRESS_HOOK(name, 16, stores)                                                                 \
    HOOK(void, __asan_##name##N_noabort, const char *address, size_t size)                         \
    {                                                                                              \
        sanitizer_check(address, size, stores, __builtin_return_address(0));                       \
    }                                                                                              \
    SAME_HOOK(__asan_##name##N, __asan_##name##N_noabort);

ADDRESS_HOOKS(load, false)
ADDRESS_HOOKS(store, true)

static inline bool is_unset_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits == (uint32_t)UNSET_WORD;
}

static inline bool is_unset_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits == UNSET_WORD;
}

void (*sanitizer_on_compare)(uint64_t left, uint64_t right);

#define COMPARE_HOOK(name, type, is_integer, condition)                                            \
    HOOK(void, __sanitizer_cov_trace_##name, type left, type right)                                \
    {                                                                                              \
        if (condition)                                                                             \
            sanitizer_raise_unset("compares", __builtin_return_address(0));                        \
        if ((is_integer) && sanitizer_on_compare)                                                  \
            sanitizer_on_compare((uint64_t)left, (uint64_t)right);                                 \
        if (huge_accesses_left > 0) {                                                              \
            if (is_integer)                                                                        \
                fast_forward_observe((uint64_t)left, (uint64_t)right, __builtin_return_address(0), \
                                     __builtin_dwarf_cfa());                                       \
            huge_spend(1);                                                                         \
        }                                                                                          \
    }

COMPARE_HOOK(cmp4, uint32_t, true, is_unset_32(left) || is_unset_32(right))
COMPARE_HOOK(cmp8, uint64_t, true, is_unset_64(left) || is_unset_64(right))
/* On the left is a constant. If that is the pattern too, it is the program's own data. */
COMPARE_HOOK(const_cmp4, uint32_t, true, is_unset_32(right) && left != right)
COMPARE_HOOK(const_cmp8, uint64_t, true, is_unset_64(right) && left != right)
COMPARE_HOOK(cmpf, float, false, is_unset_float(left) || is_unset_float(right))
COMPARE_HOOK(cmpd, double, false, is_unset_double(left) || is_unset_double(right))

HOOK(void, __sanitizer_cov_trace_switch, uint64_t value)
{
    if (is_unset_64(value))
        sanitizer_raise_unset("switches on", __builtin_return_address(0));
}

/* One or two bytes match the pattern too often by chance. */
HOOK(void, __sanitizer_cov_trace_cmp1, void)
{
}
SAME_HOOK(__sanitizer_cov_trace_cmp2, __sanitizer_cov_trace_cmp1);
SAME_HOOK(__sanitizer_cov_trace_const_cmp1, __sanitizer_cov_trace_cmp1);
SAME_HOOK(__sanitizer_cov_trace_const_cmp2, __sanitizer_cov_trace_cmp1);

/* clang watches comparisons only if it traces blocks too. A checker may count those. */
__attribute__((weak)) HOOK(void, __sanitizer_cov_trace_pc, void)
{
}
