/* Reads the report a line at a time, keeping track of whose part it is in. */
#include "ptxas.h"

#include <stdio.h>
#include <string.h>

static void read_figures(const char *line, struct needs *needs)
{
    sscanf(line, " %d bytes stack frame, %d bytes spill stores, %d bytes spill loads",
           &needs->stack_bytes, &needs->spill_store_bytes, &needs->spill_load_bytes);
    if (sscanf(line, "ptxas info : Used %d", &needs->registers) == 1 && strstr(line, "smem"))
        sscanf(strrchr(line, ','), ", %d", &needs->shared_bytes);
}

bool ptxas_read(const char *report, const char *kernel, struct needs *needs)
{
    bool found = false;
    while (*report) {
        const size_t length = strcspn(report, "\n");
        char line[512];
        snprintf(line, sizeof line, "%.*s", (int)length, report);
        report += length + (report[length] == '\n');

        char name[256];
        if (sscanf(line, "ptxas info : Compiling entry function '%255[^']", name) == 1) {
            if (found)
                break;
            found = strcmp(name, kernel) == 0;
            *needs = (struct needs){0};
        } else if (found) {
            read_figures(line, needs);
        }
    }
    return found;
}
