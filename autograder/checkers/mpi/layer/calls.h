/* What every MPI call does first. */
#ifndef LABKIT_MPI_CALLS_H
#define LABKIT_MPI_CALLS_H

#include "connection.h"

#include <mpi.h>

#include "checkers/mpi/include/special_ranks.h"

enum family {
    OTHER,
    MESSAGE,
    COLLECTIVE
};

#define CALLER ((uintptr_t)__builtin_return_address(0) - 1)
#define ENTER(family) calls_enter(__func__, CALLER, __builtin_dwarf_cfa(), family)
void calls_enter(const char *name, uintptr_t site, const void *frame, enum family family);

/* Where a program is between MPI_Init and MPI_Finalize. A test is always RUNNING. */
enum phase {
    BEFORE_INIT,
    RUNNING,
    FINALIZED
};
extern enum phase calls_phase;

/* Starts a section in which the student's function runs. */
void calls_watch(void);

/* What include/mpi.h has said of a buffer of the current call. */
struct annotation {
    const volatile void *buffer;
    size_t room;      /* To the end of its variable, or SIZE_MAX if that is not known. */
    const char *type; /* Or NULL. */
};
struct annotation calls_annotation(const void *buffer);

/* It is a fault if the pointer is null. */
void calls_need(const void *pointer, const char *what);

/* The layer's own communicators and requests are numbers within the library's handle types, which
 * may be integers or pointers. handle_number is negative for anything else. */
enum handle_kind {
    COMM_HANDLE = 0x1b000000,
    REQUEST_HANDLE = 0x1d000000
};
void handle_make(void *handle, size_t size, enum handle_kind kind, int number);
int handle_number(const void *handle, size_t size, enum handle_kind kind);

#endif
