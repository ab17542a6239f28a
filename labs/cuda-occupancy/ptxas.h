/* Task 4: reading what the compiler says that a kernel needs. ptxas.txt is a real report. */
#ifndef PTXAS_H
#define PTXAS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct needs {
    int registers;         /* For each thread. */
    int shared_bytes;      /* For each block. The report calls it smem, and leaves it out if 0. */
    int stack_bytes;       /* For each thread. */
    int spill_store_bytes; /* Moved from registers to the stack, for lack of registers. */
    int spill_load_bytes;  /* Moved back again. */
};

/* Fills all of *needs for the kernel with exactly that name, and returns true. Returns false if the
 * report has no such kernel. A name has at most 200 characters.
 *
 * report is the whole text, for one architecture, with lines as in ptxas.txt. A kernel's part runs
 * from its "Compiling entry function" line to the next such line, or to the end. */
bool ptxas_read(const char *report, const char *kernel, struct needs *needs);

#ifdef __cplusplus
}
#endif

#endif
