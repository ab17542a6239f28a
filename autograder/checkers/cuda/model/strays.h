/* Explains an access to memory that is not there for it. */
#ifndef LABKIT_CUDA_STRAYS_H
#define LABKIT_CUDA_STRAYS_H

#include "regions.h"

/* Whether the address is among the program's own constants, or the built-in indices. */
bool strays_is_constant(uintptr_t address);

/* `near` has the address in a margin, and `meant` is what this code used last. Either may be NULL.
 */
_Noreturn void strays_in_kernel(const struct region *near, const struct region *meant,
                                uintptr_t address, size_t size, bool stores, code_t code);

_Noreturn void strays_on_host(const struct region *region, uintptr_t address, size_t size,
                              bool stores, code_t code);

#endif
