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

/* Both do nothing for a predefined type. The second forgets a derived one. */
void types_set_committed(MPI_Datatype type);
void types_forget(MPI_Datatype type);
bool types_is_committed(MPI_Datatype type);

#endif
