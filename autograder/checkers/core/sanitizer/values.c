/* Reports of bad values: one that was never set, an index out of bounds, an integer overflow. */
#include "sanitizer.h"

#include "checkers/core/checked_code.h"
#include "checkers/core/fast_forward.h"
#include "checkers/core/fault.h"
#include "checkers/core/hooks.h"
#include "undefined.h"

void sanitizer_note_unset(const void *caller)
{
    static bool is_noted;
    if (is_noted)
        return;
    is_noted = true;
    fault_set_note(NOTE_UNSET_READ,
                   phrase_format("Before that, this line had read an uninitialised value:\n%s",
                                 fault_line(caller)));
}

void sanitizer_raise_unset(const char *verb, const void *caller)
{
    fault_set_note(NOTE_UNSET_READ, "");
    fault_raise_as(FINDING_MEMORY, (uintptr_t)caller,
                   "Uninitialised value. This line %s a value that was never set:\n%sA local "
                   "variable, and memory from malloc, start with no particular value.\n",
                   verb, fault_line(caller));
}

static long checked_value(const struct type *type, uintptr_t bits, const void *caller)
{
    if (bits_of(type) >= 32 && (uint32_t)bits == (uint32_t)UNSET_WORD)
        sanitizer_raise_unset("uses", caller);
    return value_of(type, bits);
}

HOOK(void, __ubsan_handle_out_of_bounds, const struct index_check *check, uintptr_t index)
{
    const void *caller = __builtin_return_address(0);
    fault_raise_as(FINDING_MEMORY, (uintptr_t)caller,
                   "Out of bounds. This line uses the index %ld in an array of type %s:\n%s",
                   checked_value(check->index, index, caller), check->array->name,
                   fault_line(caller));
}

static _Noreturn void raise_overflow(const struct overflow_check *check, uintptr_t left, char sign,
                                     uintptr_t right, const void *caller)
{
    fast_forward_note_overflow((uint32_t)left, (uint32_t)right);
    const char *sum = bits_of(check->type) > 64
                          ? "The result"
                          : phrase_format("%ld %c %ld", checked_value(check->type, left, caller),
                                          sign, checked_value(check->type, right, caller));
    fault_raise_as(FINDING_MISUSE, (uintptr_t)caller,
                   "Integer overflow. %s does not fit in the type %s:\n%sC gives that no meaning. "
                   "Use a wider type, or an unsigned one if it is meant to wrap.\n",
                   sum, check->type->name, fault_line(caller));
}

#define OVERFLOW_HOOK(name, sign)                                                                  \
    HOOK(void, __ubsan_handle_##name##_overflow, const struct overflow_check *check,               \
         uintptr_t left, uintptr_t right)                                                          \
    {                                                                                              \
        raise_overflow(check, left, sign, right, __builtin_return_address(0));                     \
    }
OVERFLOW_HOOK(add, '+')
OVERFLOW_HOOK(sub, '-')
OVERFLOW_HOOK(mul, '*')

HOOK(void, __ubsan_handle_negate_overflow, const struct overflow_check *check, uintptr_t value)
{
    raise_overflow(check, 0, '-', value, __builtin_return_address(0));
}

HOOK(void, __ubsan_handle_divrem_overflow, const struct overflow_check *check, uintptr_t left,
     uintptr_t right)
{
    const void *caller = __builtin_return_address(0);
    if (right == 0)
        fault_raise_as(FINDING_CRASH, (uintptr_t)caller,
                       "Division by zero. This line divides an integer by 0:\n%s",
                       fault_line(caller));
    raise_overflow(check, left, '/', right, caller);
}
