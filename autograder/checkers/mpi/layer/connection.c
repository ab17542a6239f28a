/* Packets to the referee, and the faults that a rank finds by itself. */
#include "connection.h"

#include "checkers/core/failures.h"
#include "checkers/core/program.h"
#include "lib/crashes.h"

#include <err.h>
#include <execinfo.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct self self;
static int packets = -1;
static int replies = -1;

/* Packets go out with the next question. So the referee never finds a fault while the rank runs on,
 * and what the rank has printed by then is the same in every run. */
static struct text unsent;

static long run_of_failure; /* The last in which the referee was told of one. */
static bool is_aborting;

static const char out_of_time[] = "Still running when its time was up. Is there an endless loop?\n"
                                  "(If it is only slow, allow it longer: make test TIMEOUT=60)";

/* A signal must not put a packet in the middle of another, so it then leaves that to the next. */
static volatile sig_atomic_t is_talking;
static volatile sig_atomic_t is_late;

void connection_send(struct packet packet, const void *body, size_t length)
{
    if (is_late && packet.kind != PACKET_FAULT) {
        is_late = false;
        FAULT_AT(FINDING_NO_PROGRESS, self.call.site, NULL, "%s", out_of_time);
    }
    is_talking++;
    if (!packet.call.site)
        packet.call = self.call;
    packet.length = length;
    self.packets++;
    text_add_bytes(&unsent, (const char *)&packet, sizeof packet);
    if (length > 0)
        text_add_bytes(&unsent, body, length);
    is_talking--;
}

struct reply connection_ask(struct packet packet, const void *body, size_t length,
                            const char **reply_body)
{
    static char *bytes;
    struct reply reply;
    fflush(stdout);
    is_talking++;
    if (failures_happened() && run_of_failure != self.runs) {
        run_of_failure = self.runs;
        const char *words = fault_notes();
        connection_send((struct packet){.kind = PACKET_FAILURE}, words, strlen(words));
    }
    connection_send(packet, body, length);
    if (!stream_write(packets, unsent.bytes, unsent.length, NULL, 0) ||
        !stream_read(replies, &reply, sizeof reply))
        _exit(0);
    unsent.length = 0;
    bytes = resize_array(bytes, reply.length + 1, 1);
    if (!stream_read(replies, bytes, reply.length))
        _exit(0);
    is_talking--;
    self.buffered = reply.buffered;
    if (reply_body)
        *reply_body = bytes;
    return reply;
}

/* It stays alive, so that a debugger can look at it. */
void fault_deliver(const struct fault *fault)
{
    connection_ask(
        (struct packet){.kind = is_aborting ? PACKET_ABORT : PACKET_FAULT, .tag = fault->kind},
        fault->text, strlen(fault->text), NULL);
    _exit(0);
}

static const char *name_rank(void)
{
    return phrase_format("rank %d", self.rank);
}

void connection_fault(enum finding_kind kind, uintptr_t site, const char *advice,
                      const char *sentence)
{
    fault_raise(kind, "%s\n  %s at %s   %s\n%s", sentence, name_rank(), mark_place(site),
                mark_source(site), advice ? advice : "");
}

void connection_expect_work(const char *what)
{
    if (self.rank == 0 && self.run.can_communicate && self.stage != STAGE_COMMUNICATED)
        fault_raise(FINDING_LIMIT, "Rank 0 %s before it has communicated.\n%s", what,
                    STARTING_ADVICE);
}

void connection_abort(uintptr_t site, int code)
{
    is_aborting = true;
    FAULT_AT(FINDING_EXIT, site, NULL, "MPI_Abort is called, with the code %d.", code);
}

/* This uses calls that are not safe in a handler, but the rank is past saving. */
static void on_limit(int number)
{
    if (number == WHERE_SIGNAL && is_talking) {
        is_late = true;
        return;
    }
    uintptr_t frames[MAX_MARKED_FRAMES];
    const size_t count = crashes_trace(frames, MAX_MARKED_FRAMES);
    signal(number, SIG_DFL);
    fault_raise(FINDING_NO_PROGRESS, "%s\n  %s%s",
                number == WHERE_SIGNAL
                    ? out_of_time
                    : "Stopped for writing too much. Is there a print in an endless loop?",
                name_rank(), mark_stack(frames, count));
}

/* The library's own words name its inner calls and addresses, so only the class is given. */
static void on_library_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm;
    int class = MPI_ERR_OTHER;
    int length = 0;
    char words[MPI_MAX_ERROR_STRING] = "";
    PMPI_Error_class(*code, &class);
    PMPI_Error_string(class, words, &length);

    void *returns[MAX_MARKED_FRAMES];
    uintptr_t frames[MAX_MARKED_FRAMES];
    const size_t count = (size_t)backtrace(returns, MAX_MARKED_FRAMES);
    for (size_t i = 0; i < count; i++)
        frames[i] = (uintptr_t)returns[i] - 1;
    fault_raise(FINDING_MISUSE, "Bad argument. MPI refuses this call: %s.\n  %s%s", words,
                name_rank(), mark_stack(frames, count));
}

static void await_run(struct packet packet)
{
    const char *start;
    connection_ask(packet, NULL, 0, &start);
    memcpy(&self.run, start, sizeof self.run);
    self.rank = self.run.rank;
    self.runs++;
}

void connection_next_run(void)
{
    await_run((struct packet){.kind = PACKET_DONE, .tag = (int)self.stage});
}

/* The ranks use the library only for local work, so each can be a copy of one process that has
 * started it. What they print bypasses mpiexec, and so comes in the order of their turns. */
static void fork_ranks(int referee)
{
    int files[RANK_FILES];
    for (pid_t child = -1; child != 0;) {
        if (!socket_receive_files(referee, files))
            _exit(0);
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
        child = fork();
        for (int i = 0; i < RANK_FILES && child != 0; i++)
            close(files[i]);
    }
    for (int i = 0; i <= STDERR_FILENO; i++) {
        dup2(files[i], i);
        close(files[i]);
    }
    close(referee);
    replies = files[FILE_OF_REPLIES];
    packets = files[FILE_OF_PACKETS];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void connection_open(void)
{
    const char *name = getenv(SOCKET_VARIABLE);
    if (!name)
        errx(2, "this program is started by the mpi checker");
    const struct sockaddr_un address = socket_address(name);

    int size;
    MPI_Errhandler handler;
    reuse_memory();
    PMPI_Init(NULL, NULL);
    PMPI_Comm_size(MPI_COMM_WORLD, &size);
    PMPI_Comm_create_errhandler(on_library_error, &handler);
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, handler);

    const int referee = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(referee, (const struct sockaddr *)&address, sizeof address) != 0)
        err(2, "cannot reach the mpi checker, which needs all ranks on one machine");
    fault_catch_crashes(name_rank);
    sigaction(WHERE_SIGNAL, &(struct sigaction){.sa_handler = on_limit}, NULL);
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = on_limit}, NULL);
    signal(SIGURG, SIG_IGN);

    const struct packet hello = {.kind = PACKET_HELLO, .tag = size};
    if (!stream_write(referee, &hello, sizeof hello, NULL, 0))
        _exit(0);
    fork_ranks(referee);
    setvbuf(stdout, NULL, _IONBF, 0);
    await_run((struct packet){.kind = PACKET_HELLO, .tag = getpid()});
}
