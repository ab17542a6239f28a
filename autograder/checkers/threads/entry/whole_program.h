/* Runs a whole program, whose main the compile driver has renamed, on the model. Its options are in
 * LABKIT_SCHEDULES, LABKIT_SECONDS and LABKIT_SEED. */
#ifndef LABKIT_WHOLE_PROGRAM_H
#define LABKIT_WHOLE_PROGRAM_H

#include <stdint.h>

struct program_check {
    const char *checker;
    uint64_t schedules;    /* How many to try, unless the user says. */
    void (*prepare)(void); /* Called before main in each schedule; or NULL. */
    const char *clean;     /* The verdict's first words, such as "No fault". */
};

/* Prints the verdict, and exits as program_end does. */
_Noreturn void whole_program_check(const struct program_check *check, int argc, char **argv);

#endif
