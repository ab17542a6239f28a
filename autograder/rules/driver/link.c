/* A main that a student has left in a file never runs, so what only it calls need not exist. */
#include "link.h"

#include "lib/cleanup.h"
#include "lib/pattern.h"

#include <string.h>

/* Adds an option that defines each name that the linker has missed. False if there is none, or if
 * any function but main needs one. */
static bool define_names_for_main(struct names *command, const char *said)
{
    static const char missing[] = "undefined reference to `";
    AUTO_NAMES lines = {0};
    names_split(&lines, said, "\n");
    const size_t count_before = command->count;
    bool is_in_main = false;
    for (char **line = lines.items; line && *line; line++) {
        if (strstr(*line, "in function `"))
            is_in_main = text_ends_with(*line, "in function `main':");
        const char *name = strstr(*line, missing);
        if (!name)
            continue;
        name += strlen(missing);
        if (!is_in_main || strstr(*line, ":(.data") || !pattern_found("^[A-Za-z0-9_]+'$", name))
            return false;
        names_add(command, "-Xlinker");
        names_add(command, "--defsym=%.*s=0", (int)strlen(name) - 1, name);
    }
    return command->count > count_before;
}

enum build_status link_program(const void *command, struct text *said)
{
    const enum build_status status = step_run(command, said);
    AUTO_NAMES again = {0};
    names_add_all(&again, command);
    if (status != BUILD_REJECTED || !define_names_for_main(&again, text_string(said)))
        return status;
    text_free(said);
    return step_run(again.items, said);
}
