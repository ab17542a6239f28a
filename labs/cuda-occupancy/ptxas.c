/* Task 4. Read ptxas.txt first. */
#include "ptxas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool ptxas_read(const char *report, const char *kernel, struct needs *needs)
{
    /* TODO(task 4): find this kernel's part of the report, then each number within that part. */
    (void)report;
    (void)kernel;
    (void)needs;
    return false;
}
