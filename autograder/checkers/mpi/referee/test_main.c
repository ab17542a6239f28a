/* The referee of a lab's test. Under the name debug-mpi, it gives gdb the rank that failed.
 * Usage: launch-mpi PROGRAM TEST [SEED] */
#include "checkers/mpi/ranks.h"
#include "launch.h"
#include "lib/channel.h"
#include "scheduler.h"

#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_SHOWN_BYTES = 1 << 20
};

/* The runner sends this when the time is up. */
static void ask_where(int number)
{
    (void)number;
    if (world.size > 0)
        kill(world.ranks[world.running].process, WHERE_SIGNAL);
}

/* Only the last run's output is kept: the one that failed, if any did. */
static void run_worlds(int smallest, const char *seed, int output)
{
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const uint64_t first = seed ? strtoull(seed, NULL, 10) : 1;
    for (int size = smallest; size <= world.launched; size++) {
        for (uint64_t order = first; order <= (seed ? first : ORDERS); order++) {
            if (ftruncate(output, 0) != 0)
                err(2, "cannot keep the ranks' output");
            scheduler_run(size, order, (const int[]){nothing, nothing, output, output});
            if (world_has_failed())
                return;
            if (!world.had_choice && order == first)
                break;
        }
    }
}

static void show_output(int output)
{
    static char bytes[MAX_SHOWN_BYTES];
    const ssize_t length = pread(output, bytes, sizeof bytes, 0);
    fwrite(bytes, 1, length > 0 ? (size_t)length : 0, stdout);
    fflush(stdout);
}

static void send_verdict(void)
{
    if (world.seeded)
        channel_send(RECORD_SEEDED, "");
    if (!world_has_failed()) {
        channel_send(RECORD_PASSED, "");
        return;
    }
    struct text text = {0};
    const char *trying = world.ranks[world.culprit].trying.bytes;
    text_printf(&text, "running on %d rank%s%s%s", world.size, world.size > 1 ? "s" : "",
                trying ? " and " : "", trying ? trying : "");
    if (world.order != 1) {
        channel_send_seed(world.order);
        text_printf(
            &world.finding.text,
            "%sWhere messages could arrive in any order, this run tried order of arrival %" PRIu64
            ".",
            text_ends_with(world.finding.text.bytes, "\n") ? "" : "\n", world.order);
    }
    if (world.lost_a_rank)
        channel_send(RECORD_DOUBT, "");
    channel_send(RECORD_TRYING, text.bytes);
    channel_send_finding(&world.finding);
    text_free(&text);
}

static void debug(void)
{
    if (!world_has_failed()) {
        puts("The test passes, so there is nothing to look at.");
        return;
    }
    printf("%s\n\nStarting gdb on rank %d of %d, which has stopped there. Use `frame N` to reach "
           "your\n"
           "code, and `print` to see its variables. The ranks' processes, for `attach`:",
           world.finding.text.bytes, world.culprit, world.size);
    EACH_RANK (rank)
        printf(" %d", rank->process);
    printf("\n\n");
    fflush(stdout);

    /* gdb must be an ancestor of the ranks, and they wait only while their sockets are open. */
    char *process = text_format("--pid=%d", world.ranks[world.culprit].process);
    for (int i = 0; i < world.launched; i++)
        fcntl(world.ranks[i].socket, F_SETFD, 0);
    execlp("gdb", "gdb", "--quiet", "-ex", "backtrace", process, (char *)NULL);
    free(process);
    warnx("gdb is not installed. On Debian or Ubuntu: sudo apt install gdb");
}

/* A student must not be able to have a test "not run", say by crashing before main. */
static void explain_no_start(const char *launcher, int count)
{
    launch_end();
    struct text why = {0};
    char *control =
        text_format("%.*s/control-mpi", (int)(strrchr(launcher, '/') - launcher), launcher);
    channel_send(RECORD_DOUBT, "");
    if (launch_ranks(launcher, count, (char *const[]){control, NULL}, &why))
        channel_report(FINDING_CRASH,
                       "MPI starts here, but not with your code linked in. Look for code that runs "
                       "before main,\n"
                       "a huge global array, or a function with the name of one in the C library.");
    else
        channel_report(FINDING_NOT_RUN, why.bytes);
    text_free(&why);
    free(control);
}

/* Launches `largest` ranks and runs each world from `smallest` up. False if they did not start. */
static bool launch_and_run(int smallest, int largest, char *const *argv, int output)
{
    struct text why = {0};
    channel_send(RECORD_WAITING, "");
    const bool started = launch_ranks(argv[0], largest, argv + 1, &why);
    text_free(&why);
    if (started) {
        channel_send(RECORD_STARTED, "");
        run_worlds(smallest, argv[3], output);
    } else {
        explain_no_start(argv[0], largest);
    }
    return started;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        errx(2, "this program is started by the runner");
    channel_open();
    unsetenv(CHANNEL_TOKEN_VARIABLE);
    fcntl(CHANNEL_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    sigaction(CHANNEL_STACK_SIGNAL, &(struct sigaction){.sa_handler = ask_where}, NULL);

    const int output = memfd_create("output", MFD_CLOEXEC);
    if (fcntl(output, F_SETFL, O_APPEND) != 0)
        err(2, "cannot keep the ranks' output");
    bool ran = launch_and_run(1, RANKS_IN_TESTS, argv, output);
    if (ran && !world_has_failed() && world.added_size > RANKS_IN_TESTS) {
        launch_end();
        ran = launch_and_run(world.added_size, world.added_size, argv, output);
    }
    if (ran) {
        show_output(output);
        send_verdict();
        if (text_ends_with(argv[0], "debug-mpi"))
            debug();
    }
    launch_end();
    return 0;
}
