/* Notes Ctrl-C, SIGTERM and SIGHUP. */
#include "interrupts.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t noted;

static void note(int number)
{
    noted = number;
}

/* One that is ignored, as under nohup, stays so. */
void interrupts_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 &&
            (action.sa_handler != SIG_IGN || numbers[i] != SIGHUP))
            sigaction(numbers[i], &(struct sigaction){.sa_handler = note}, NULL);
    }
}

bool interrupted(void)
{
    return noted != 0;
}
