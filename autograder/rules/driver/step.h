/* One step of a build that student code can break, and whose fault it is if it fails. */
#ifndef LABKIT_STEP_H
#define LABKIT_STEP_H

#include "lib/build_log.h"
#include "lib/names.h"

/* Runs a compiler or a linker, within limits far above any honest need, and adds what it printed.
 */
enum build_status step_run(char *const *command, struct text *said);

struct step {
    const char *output;
    bool is_logged; /* Otherwise a failure is printed, and stops make. */
    enum build_status (*attempt)(const void *argument, struct text *said);
    const void *argument;
};

/* Makes up to three attempts, while the machine is to blame. Returns the driver's exit status. */
int step_settle(const struct step *step);

#endif
