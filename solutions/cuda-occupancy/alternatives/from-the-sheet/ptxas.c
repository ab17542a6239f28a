/* Task 4. Finds one kernel's part of a ptxas report and reads its numbers. */
#include "ptxas.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number just before label, or 0 if label is not between start and end. */
static int before(const char *start, const char *end, const char *label)
{
    const char *p = strstr(start, label);
    if (!p || p >= end)
        return 0;
    while (isdigit((unsigned char)p[-1]))
        p--;
    return atoi(p);
}

bool ptxas_read(const char *report, const char *kernel, struct needs *needs)
{
    char key[256];
    snprintf(key, sizeof key, "Compiling entry function '%s'", kernel);
    const char *start = strstr(report, key);
    if (!start)
        return false;
    const char *end = strstr(start + 1, "Compiling entry function");
    if (!end)
        end = start + strlen(start);
    needs->registers = before(start, end, " registers");
    needs->shared_bytes = before(start, end, " bytes smem");
    needs->stack_bytes = before(start, end, " bytes stack frame");
    needs->spill_store_bytes = before(start, end, " bytes spill stores");
    needs->spill_load_bytes = before(start, end, " bytes spill loads");
    return true;
}
