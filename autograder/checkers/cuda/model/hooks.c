/* What g++'s sanitizers call, and the library calls that compile.sh points here. */
#include "accesses.h"
#include "fault.h"

#include <string.h>

#define ACCESS_HOOK(name, size, access)                                                            \
    HOOK(void, __tsan_##name##size, const void *address)                                           \
    {                                                                                              \
        accesses_check(address, size, access, CALLER);                                             \
    }
#define ACCESS_HOOKS(size)                                                                         \
    ACCESS_HOOK(read, size, ACCESS_READ)                                                           \
    ACCESS_HOOK(write, size, ACCESS_WRITE)                                                         \
    ACCESS_HOOK(volatile_read, size, ACCESS_VOLATILE_READ)                                         \
    ACCESS_HOOK(volatile_write, size, ACCESS_VOLATILE_WRITE)
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

HOOK(void, __tsan_read_range, const void *address, size_t size)
{
    accesses_check(address, size, ACCESS_READ, CALLER);
}

HOOK(void, __tsan_write_range, const void *address, size_t size)
{
    accesses_check(address, size, ACCESS_WRITE, CALLER);
}

HOOK(void, __tsan_init, void)
{
}

HOOK(void, __tsan_vptr_update, const void *address, const void *table)
{
    (void)table;
    accesses_check(address, sizeof table, ACCESS_WRITE, CALLER);
}

/* The C++ library counts references with these. The program has one host thread. */
#define HOST_ATOMIC_HOOKS(bits, Type)                                                              \
    HOOK(Type, __tsan_atomic##bits##_load, const Type place[])                                     \
    {                                                                                              \
        return *place;                                                                             \
    }                                                                                              \
    HOOK(Type, __tsan_atomic##bits##_fetch_add, Type place[], Type value)                          \
    {                                                                                              \
        return (*place += value) - value;                                                          \
    }
HOST_ATOMIC_HOOKS(32, uint32_t)
HOST_ATOMIC_HOOKS(64, uint64_t)

HOOK(void *, wrapped_memmove, void *to, const void *from, size_t size)
{
    accesses_check(from, size, ACCESS_READ, CALLER);
    accesses_check(to, size, ACCESS_WRITE, CALLER);
    return memmove(to, from, size);
}
void *wrapped_memcpy(void *to, const void *from, size_t size)
    __attribute__((alias("wrapped_memmove")));

HOOK(void *, wrapped_memset, void *to, int value, size_t size)
{
    accesses_check(to, size, ACCESS_WRITE, CALLER);
    return memset(to, value, size);
}

/* UndefinedBehaviorSanitizer's descriptions of a failed check. */
struct type {
    uint16_t kind;
    uint16_t details; /* For an integer, the lowest bit says that it is signed. */
    char name[];
};

struct location {
    const char *file;
    uint32_t line;
    uint32_t column;
};

struct index_check {
    struct location location;
    const struct type *array;
    const struct type *index;
};

struct pointer_check {
    struct location location;
    const struct type *type;
    unsigned char alignment_bits;
};

static _Noreturn void fail_check(const char *heading, struct text *what, code_t code)
{
    struct text text = {0};
    text_printf(&text, "%s. Here ", heading);
    if (gpu.lane)
        fault_add_thread(&text, gpu.lane->number);
    text_printf(&text, "%s %s:\n", gpu.lane ? "" : "the host", what->bytes);
    fault_add_line(&text, code);
    fault(&text);
}

HOOK(void, __ubsan_handle_out_of_bounds, const struct index_check *check, uintptr_t index)
{
    const bool is_int = check->index->details == (5 << 1 | 1);
    struct text what = {0};
    text_printf(&what, "uses the index %ld in a %s", is_int ? (int)index : (long)index,
                check->array->name);
    fail_check("Out of bounds", &what, CALLER);
}

/* The host's processor does not mind. */
HOOK(void, __ubsan_handle_type_mismatch_v1, const struct pointer_check *check, uintptr_t address)
{
    if (!gpu.lane)
        return;
    const uintptr_t alignment = (uintptr_t)1 << check->alignment_bits;
    struct text what = {0};
    text_printf(&what, "uses a %s that lies %zu bytes past a multiple of %zu", check->type->name,
                (size_t)(address % alignment), (size_t)alignment);
    fail_check("Misaligned address", &what, CALLER);
}

HOOK(void, __ubsan_handle_divrem_overflow, void)
{
    struct text what = {0};
    text_add(&what, "divides an integer by 0");
    fail_check("Division by zero", &what, CALLER);
}
