/* The buffer that the program attaches for buffered sends. */
#ifndef LABKIT_MPI_ATTACHED_H
#define LABKIT_MPI_ATTACHED_H

#include <stdint.h>

/* Takes room for a message of that length, and returns how much. It is a fault if there is none. */
long attached_reserve(int64_t bytes);

/* It is a fault if the buffer was a local variable that is gone. */
void attached_check_scope(void);

#endif
