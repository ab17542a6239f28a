/* Checks and records each load and store of the program, on the host and in kernels. */
#ifndef LABKIT_CUDA_ACCESSES_H
#define LABKIT_CUDA_ACCESSES_H

#include "checkers/core/checked_code.h"
#include "checkers/core/sanitizer/sanitizer.h"
#include "checkers/core/shadow.h"
#include "checkers/cuda/state/gpu.h"

/* A struct may be copied with some members unset, so only a number or a pointer counts. */
static inline void accesses_note_unset(uintptr_t address, size_t size, code_t code)
{
    const uint64_t unset = UNSET_WORD;
    if ((size == sizeof(uint32_t) || size == sizeof unset) &&
        memcmp((const void *)address, &unset, sizeof(uint32_t)) == 0)
        sanitizer_note_unset(caller_at(code));
}

/* Says yes to anything long, to stay quick. */
static inline bool may_be_poisoned(uintptr_t address, size_t size)
{
    const uintptr_t last = address + size - 1;
    if (size - 1 >= (size_t)16 * GRANULE_BYTES)
        return true;
    for (uintptr_t at = address; at / GRANULE_BYTES < last / GRANULE_BYTES; at += GRANULE_BYTES)
        if (shadow_read(at) != 0)
            return true;
    const int8_t usable = shadow_read(last);
    return usable != 0 && usable <= (int8_t)(last % GRANULE_BYTES);
}

/* For memory that is no region's: a lane's local variables, and all of the host's own. */
__attribute__((always_inline)) static inline void
accesses_check_own(uintptr_t address, size_t size, enum access access, code_t code)
{
    if (may_be_poisoned(address, size))
        sanitizer_check((const void *)address, size, access_is_store(access), caller_at(code));
    if (access == ACCESS_READ && address >= (uintptr_t)etext)
        accesses_note_unset(address, size, code);
}

void accesses_check_any(uintptr_t address, size_t size, enum access access, code_t code);

/* Most of a matrix product's accesses are to its own variables, so those make no call. */
__attribute__((always_inline)) static inline void
accesses_check(const volatile void *pointer, size_t size, enum access access, code_t code)
{
    const uintptr_t address = (uintptr_t)pointer;
    if (gpu.lane && fiber_owns(gpu.lane->fiber, address))
        accesses_check_own(address, size, access, code);
    else
        accesses_check_any(address, size, access, code);
}

#endif
