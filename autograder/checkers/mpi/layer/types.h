/* What the layer needs to know of a datatype. The real library makes and packs them. */
#ifndef LABKIT_MPI_TYPES_H
#define LABKIT_MPI_TYPES_H

#include "calls.h"

/* It is a fault if the count is negative, or the type is not ready for use. */
struct signature types_signature(int count, MPI_Datatype type);

bool types_is_derived(MPI_Datatype type);

/* Whether a C variable of that type can hold what a predefined datatype describes. */
bool types_fit(const char *c_type, MPI_Datatype type);

/* The name of an operation, which is the same on every rank. */
const char *types_operation(MPI_Op operation);

/* Where a datatype that has not been freed was committed in this section, or 0. */
uintptr_t types_leak(void);

#endif
