/* Gives the ranks their files, and watches the clock while it waits for them. */
#include "program_run.h"

#include "checkers/core/marks.h"
#include "checkers/core/program.h"
#include "launch.h"
#include "lib/trace.h"
#include "scheduler.h"

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LOOK_MILLISECONDS = 100,
    ANSWER_MILLISECONDS = 1000,
    MANY_POLLS = 1000
};

/* Of the time that is allowed. */
#define MOST_OF_THE_TIME 0.5

static char *const *command;
static int rank_count;
static int nothing;
static off_t input_start;

/* On a terminal, the ranks print through this pipe, so that the progress line can make way. */
static int relay[2] = {-1, -1};
static bool line_is_open;

/* MPI may be slow to start on a busy machine, so the time counts from the first step. */
static double deadline;

static struct run run;
static const char *run_purpose;
static long progress_epoch;
static double progress_time;

void program_run_prepare(char *const *arguments, int size)
{
    command = arguments;
    rank_count = size;
    nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    if (isatty(STDERR_FILENO) &&
        (pipe2(relay, O_CLOEXEC) != 0 || fcntl(relay[0], F_SETFL, O_NONBLOCK) != 0))
        err(2, "the mpi checker cannot open a pipe");
}

/* One read takes all that a pipe holds. */
static void relay_output(void)
{
    static char bytes[1 << 16];
    const ssize_t length = relay[0] < 0 ? 0 : read(relay[0], bytes, sizeof bytes);
    if (length <= 0)
        return;
    program_clear_progress();
    stream_write(STDERR_FILENO, bytes, (size_t)length, NULL, 0);
    line_is_open = bytes[length - 1] != '\n';
}

static bool await_rank(const struct rank *rank)
{
    const double turn_start = program_time_spent();
    run.steps++;
    if (deadline == 0)
        deadline = turn_start + 1;
    if (progress_epoch != world.epoch) {
        progress_epoch = world.epoch;
        progress_time = turn_start;
    }
    double now = turn_start;
    while (now < deadline) {
        struct pollfd files[] = {{rank->packets, POLLIN, 0}, {relay[0], POLLIN, 0}};
        poll(files, 2, LOOK_MILLISECONDS);
        if (files[1].revents)
            relay_output();
        if (!line_is_open)
            program_show_progress("%s, step %ld", run_purpose, run.steps);
        if (files[0].revents)
            return true;
        now = program_time_spent();
    }
    run.one_computed = now - turn_start > MOST_OF_THE_TIME;
    run.only_polled = !run.one_computed && now - progress_time > MOST_OF_THE_TIME &&
                      world.idle_polls >= MANY_POLLS;
    return false;
}

/* This ends the rank. The packets that it had not yet sent come first. */
static uintptr_t ask_where(const struct rank *rank)
{
    kill(rank->process, WHERE_SIGNAL);
    if (poll(&(struct pollfd){rank->packets, POLLIN, 0}, 1, ANSWER_MILLISECONDS) <= 0)
        return 0;
    uintptr_t site = 0;
    struct packet packet = {0};
    for (char *body; packet.kind < PACKET_ABORT && world_read(rank->packets, &packet, &body);
         free(body))
        if (packet.kind == PACKET_FAULT)
            site = marks_first_blamed((struct subject){world.program, true, true}, body);
    return site;
}

static int file_for(int stream, int output)
{
    if (output == SHOW_OUTPUT)
        return relay[1] >= 0 && isatty(stream) ? relay[1] : stream;
    return output == DROP_OUTPUT ? nothing : output;
}

struct run program_run(uint64_t order, int output, const char *purpose)
{
    /* Input that can be read again goes to rank 0. */
    const bool rewound = lseek(STDIN_FILENO, input_start, SEEK_SET) >= 0 && !isatty(STDIN_FILENO);
    const int files[] = {rewound ? STDIN_FILENO : nothing, nothing, file_for(STDOUT_FILENO, output),
                         file_for(STDERR_FILENO, output)};
    struct text why = {0};
    run = (struct run){0};
    run_purpose = purpose;
    world.await_rank = await_rank;
    const bool started =
        launch_program(command[0], command + 1, &why) && launch_ranks(rank_count, files, &why);
    if (started)
        scheduler_run(rank_count, order);
    run.is_cut_short = world.is_out_of_time;
    if (trace_wanted && run.one_computed)
        run.computing_at = ask_where(&world.ranks[world.running]);
    launch_end();
    relay_output();
    if (!started) {
        program_clear_progress();
        errx(2, "%s", why.bytes);
    }
    text_free(&why);
    return run;
}
