/* Reads one kernel's needs from a report of ptxas -v. */
#include "ptxas.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADING "Compiling entry function"

/* The number just before label, or 0 if label is not between start and end. */
static int number_before(const char *label, const char *start, const char *end)
{
    const char *place = strstr(start, label);
    if (!place || place >= end)
        return 0;
    while (isdigit((unsigned char)place[-1]))
        place--;
    return (int)strtol(place, NULL, 10);
}

bool ptxas_read(const char *report, const char *kernel, struct needs *needs)
{
    /* The quotes keep a name from matching part of a longer one. */
    char heading[256];
    snprintf(heading, sizeof heading, HEADING " '%s'", kernel);
    const char *start = strstr(report, heading);
    if (!start)
        return false;
    const char *end = strstr(start + 1, HEADING);
    if (!end)
        end = start + strlen(start);

    needs->registers = number_before(" registers,", start, end);
    needs->shared_bytes = number_before(" bytes smem", start, end);
    needs->stack_bytes = number_before(" bytes stack frame", start, end);
    needs->spill_store_bytes = number_before(" bytes spill stores", start, end);
    needs->spill_load_bytes = number_before(" bytes spill loads", start, end);
    return true;
}
