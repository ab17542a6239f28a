/* What the checkers share when `labkit check` gives them a whole program. */
#ifndef LABKIT_CHECKED_PROGRAM_H
#define LABKIT_CHECKED_PROGRAM_H

#include "lib/finding.h"

/* Starts the clock. Call it before any fork, and before standard error is redirected. */
void program_start(void);

/* How much of the time that --seconds allows has gone: 1 or more when it is up. */
double program_time_spent(void);

/* Rewrites one line on a terminal, a few times a second, once the check has taken a second.
 * Elsewhere it does nothing. Clear the line before anything else is printed. */
void program_show_progress(const char *format, ...) __attribute__((format(printf, 1, 2)));
void program_clear_progress(void);

/* Reads a number that labkit has put in the environment. If it is not there, *value stays. */
bool program_option(const char *variable, uint64_t *value);

/* The command that checks the same program again with that seed, for the caller to free. The
 * command for a picture, which program_end prints after a fault, will have that seed too. */
char *program_replay(uint64_t seed);

/* How the user gives a setting: as an option of labkit check, or as a variable of make check. */
enum program_setting {
    SETTING_SECONDS,
    SETTING_ARGUMENTS,
    SETTING_RANKS,
    SETTING_SEED
};
const char *program_spelling(enum program_setting setting);

/* What main has returned, or 0 if it is declared void. */
int program_exit_status(int returned);

/* False if there is no finding, or if it only says that the checker cannot tell. */
bool program_is_at_fault(const struct finding *finding);

/* Prints the finding, then the closing words. Exits 0 if there is none, 1 if the program is at
 * fault, and else 2. */
_Noreturn void program_end(const struct finding *finding, const char *closing);

#endif
