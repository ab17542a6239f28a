/* The referee of a whole program. Exits 0 if clean, 1 on a fault, 2 if it cannot tell.
 * Usage: check-mpi RANKS SEED REPLAY-COMMAND PROGRAM [ARGUMENT]...
 * SEED is empty, or the one order to try. */
#include "launch.h"
#include "world.h"

#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    OWN_ARGUMENTS = 4
};

/* The ranks must go too. That takes calls that are not safe in a handler, but this never returns.
 */
static void on_interrupt(int number)
{
    launch_end();
    _exit(128 + number);
}

static void catch_interrupts(void)
{
    static const int caught[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = on_interrupt};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], &action, NULL);
}

static void print_fault(const char *replay)
{
    struct text text = {0};
    text_add_lines(&text, "", world.fault.bytes, SIZE_MAX);
    if (world.order != 1)
        text_printf(&text,
                    "This is order of arrival %" PRIu64
                    ". Replay: labkit check mpi -n %d --seed %" PRIu64 " %s\n",
                    world.order, world.size, world.order, replay);
    printf("\n%s", text.bytes);
    text_free(&text);
}

int main(int argc, char **argv)
{
    if (argc <= OWN_ARGUMENTS)
        return 2;
    const int size = (int)strtol(argv[1], NULL, 10);
    const bool replays = argv[2][0] != '\0';
    const uint64_t first = replays ? strtoull(argv[2], NULL, 10) : 1;
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    const off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    catch_interrupts();

    /* Input that can be read again goes to rank 0, and only the first order's output is shown. */
    uint64_t order = first;
    do {
        struct text why = {0};
        const bool started = launch_ranks(argv[0], size, argv + OWN_ARGUMENTS, &why);
        const bool rewound =
            lseek(STDIN_FILENO, input_start, SEEK_SET) >= 0 && !isatty(STDIN_FILENO);
        const int files[] = {rewound ? STDIN_FILENO : nothing, nothing,
                             order == first ? STDOUT_FILENO : nothing,
                             order == first ? STDERR_FILENO : nothing};
        if (started)
            world_run(size, order, files);
        launch_end();
        if (!started)
            errx(2, "%s", why.bytes);
        text_free(&why);
        if (world.fault.length > 0) {
            print_fault(argv[3]);
            return 1;
        }
    } while ((world.had_choice || order > first) && !replays && ++order <= ORDERS);

    printf("\nNo fault on %d rank%s", size, size == 1 ? "" : "s");
    printf(order > first ? ", in %d orders of arrival.\n" : ".\n",
           (int)(order > ORDERS ? ORDERS : order));
    return 0;
}
