/* The blocks that the program has from malloc. */
#ifndef LABKIT_MPI_HEAP_H
#define LABKIT_MPI_HEAP_H

#include <stddef.h>
#include <stdint.h>

/* The bytes from the address to the end of its block, or SIZE_MAX if it is in none. */
size_t heap_room(uintptr_t address);

/* It is a fault if the access runs just past the end of a block. `verb` is as in "reads". */
void heap_check_access(uintptr_t address, size_t size, const char *verb, uintptr_t site);

#endif
