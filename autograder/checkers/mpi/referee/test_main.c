/* The referee of a lab's test. Under the name debug-mpi, it gives gdb the ranks of a failed run.
 * Usage: launch-mpi PROGRAM TEST [SEED] */
#include "checkers/mpi/ranks.h"
#include "launch.h"
#include "lib/channel.h"
#include "lib/trace.h"
#include "pictures.h"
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
    MAX_SHOWN_BYTES = 1 << 20,
    MAX_FAILING_CALLS = 100,
    MAX_DEBUGGED_RANKS = 8
};

_Static_assert((int)RANKS_ON_REQUEST <= MAX_WORLD, "a test's worlds fit");

/* The runner sends this when the time is up. For `make debug`, it sets an alarm instead. */
static void ask_where(int number)
{
    (void)number;
    if (world.launched > 0)
        kill(world.ranks[world.running].process, WHERE_SIGNAL);
}

/* The ranks print to this. Only the last run's output is kept: the one that failed, if any did. */
static int output;

/* False if the ranks did not start. */
static bool run(int size, uint64_t order)
{
    static int nothing = -1;
    if (nothing < 0)
        nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (ftruncate(output, 0) != 0)
        err(2, "cannot keep the ranks' output");
    struct text why = {0};
    world.size = size;
    const bool started = launch_ranks(size, (const int[]){nothing, nothing, output, output}, &why);
    text_free(&why);
    pictures_start_run();
    if (started)
        scheduler_run(size, order);
    return started;
}

/* Runs the world again for each call that can fail, on each rank. */
static bool fail_each_call(int size, uint64_t order)
{
    for (world.failing_rank = 0; world.failing_rank < size; world.failing_rank++) {
        world.failing_call = 0;
        do {
            world.failing_call++;
            if (!run(size, order))
                return false;
            if (world_has_failed())
                return true;
            if (world.aborted)
                launch_kill_ranks();
        } while (world.failure.length > 0 && world.failing_call < MAX_FAILING_CALLS);
    }
    world.failing_call = 0;
    world.fails_calls = false;
    return true;
}

static bool run_worlds(const char *seed)
{
    const uint64_t first = seed ? strtoull(seed, NULL, 10) : 1;
    for (int size = 1; size <= RANKS_ON_REQUEST && !world_has_failed(); size++) {
        if (size > RANKS_IN_TESTS && !world.added[size])
            continue;
        uint64_t order = first;
        do {
            if (!run(size, order))
                return false;
        } while (!world_has_failed() && !seed && (world.had_choice || order > first) &&
                 ++order <= ORDERS);
        if (world.fails_calls && !world_has_failed() && !fail_each_call(size, first))
            return false;
    }
    return true;
}

static void show_output(void)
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
    alarm(0);
    if (!world_has_failed()) {
        puts("The test passes, so there is nothing to look at.");
        return;
    }
    printf("%s\n\nStarting gdb on rank %d of %d, which has stopped there.\n",
           world.finding.text.bytes, world.culprit, world.size);
    fflush(stdout);

    struct names command = {0};
    names_split(&command, "gdb --quiet -x", " ");
    names_add(&command, "%s/frames.gdb", getenv("LABKIT_GDB"));
    for (int i = 0; i < world.size && i < MAX_DEBUGGED_RANKS; i++) {
        const int rank = (world.culprit + i) % world.size;
        names_add(&command, "--eval-command=labkit-attach %d %d", world.ranks[rank].process, rank);
    }
    names_add(&command, "--eval-command=labkit-show-attached");

    /* gdb must be an ancestor of the ranks. */
    launch_keep_open();
    execvp(command.items[0], command.items);
    names_free(&command);
    warnx("gdb is not installed. On Debian or Ubuntu: sudo apt install gdb");
}

/* A student must not be able to have a test "not run", say by crashing before main. */
static void explain_no_start(const char *launcher)
{
    launch_end();
    struct text why = {0};
    char *control =
        text_format("%.*s/control-mpi", (int)(strrchr(launcher, '/') - launcher), launcher);
    channel_send(RECORD_DOUBT, "");
    if (launch_program(launcher, (char *const[]){control, NULL}, &why) &&
        launch_ranks(world.size, (const int[]){output, output, output, output}, &why))
        channel_report(FINDING_CRASH,
                       "MPI starts here, but not with your code linked in. Look for code that runs "
                       "before main,\n"
                       "a huge global array, or a function with the name of one in the C library.");
    else
        channel_report(FINDING_NOT_RUN, why.bytes);
    text_free(&why);
    free(control);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        errx(2, "this program is started by the runner");
    channel_open();
    trace_open();
    unsetenv(CHANNEL_TOKEN_VARIABLE);
    fcntl(CHANNEL_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    sigaction(CHANNEL_STACK_SIGNAL, &(struct sigaction){.sa_handler = ask_where}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ask_where}, NULL);

    output = memfd_create("output", MFD_CLOEXEC);
    if (fcntl(output, F_SETFL, O_APPEND) != 0)
        err(2, "cannot keep the ranks' output");
    struct text why = {0};
    channel_send(RECORD_WAITING, "");
    const bool started = launch_program(argv[0], argv + 1, &why);
    text_free(&why);
    if (started)
        channel_send(RECORD_STARTED, "");
    if (!started || !run_worlds(argv[3])) {
        explain_no_start(argv[0]);
    } else {
        show_output();
        send_verdict();
        pictures_end_test();
        if (text_ends_with(argv[0], "debug-mpi"))
            debug();
    }
    launch_end();
    return 0;
}
