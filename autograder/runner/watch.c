/* Listens to a running test, and stops it when it can no longer pass. */
#include "watch.h"

#include "lib/snapshot.h"
#include "shortages.h"
#include "timing.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The timeout counts processor time and time spent asleep, but not time spent waiting for a core,
 * so a busy machine fails nobody. WALL_FACTOR times as much ends the test whatever it is doing. */
enum {
    SNAPSHOT_PERIOD_MS = 100,
    WALL_FACTOR = 60,
    STACK_PATIENCE_SECONDS = 5,
    MAX_ERROR_BYTES = 4096
};

struct watcher {
    struct launched test;
    struct observation *seen;
    struct pollfd sources[3];
    bool exited;
    struct snapshot snapshot;
    double snapshot_time;
    double idle_seconds;
    double awake_seconds;   /* Of all its threads: on a core, or waiting for one. */
    double awake_credit;    /* The part of that which no period has used up yet. */
    double earlier_seconds; /* The tools and the student's code each have the whole timeout. */
};

enum source {
    SOURCE_OUTPUT,
    SOURCE_CHANNEL,
    SOURCE_SIGNALS
};

static void replace(struct text *text, const char *string)
{
    text_free(text);
    text_add(text, string);
}

static void take_finding(struct observation *seen, struct finding finding)
{
    if (finding.text.length == 0)
        text_add(&finding.text, "The test failed.");
    if (finding.kind == FINDING_NOT_RUN)
        replace(&seen->not_run, finding.text.bytes);
    if (finding.kind == FINDING_NOT_RUN || seen->failed.text.length > 0)
        finding_free(&finding);
    else
        seen->failed = finding;
}

static void take_record(struct watcher *watcher, enum record_kind kind, const char *text)
{
    struct observation *seen = watcher->seen;
    if (kind == (seen->started ? RECORD_WAITING : RECORD_STARTED)) {
        seen->started = !seen->started;
        watcher->earlier_seconds = watcher->snapshot.cpu_seconds + watcher->idle_seconds;
    }
    seen->in_doubt |= kind == RECORD_DOUBT;
    seen->seeded |= kind == RECORD_SEEDED;
    if (kind == RECORD_ERRNO && seen->errors.length < MAX_ERROR_BYTES)
        text_printf(&seen->errors, "%s\n", strerror((unsigned char)*text));
    else if (kind == RECORD_FINDING)
        take_finding(seen, finding_unpack(text));
    else if (kind == RECORD_PASSED)
        seen->passed = true;
    else if (kind == RECORD_TRYING && seen->failed.text.length == 0)
        replace(&seen->trying, text);
    else if (kind == RECORD_NOTES)
        replace(&seen->notes, text);
    else if (kind == RECORD_SEED)
        seen->seed = strtol(text, NULL, 10);
    else if (kind == RECORD_STACK && seen->stack_count < MAX_STACKS)
        seen->stacks[seen->stack_count++] = text_format("%s", text);
}

/* Reads one block or record. False if there was none. */
static bool read_source(struct watcher *watcher, enum source source)
{
    static char block[CHANNEL_TOKEN_LENGTH + CHANNEL_MAX_TEXT + 2];
    const ssize_t length = read(watcher->sources[source].fd, block, sizeof block - 1);
    if (length == 0)
        watcher->sources[source].fd = -1;
    if (length <= 0)
        return false;
    block[length] = '\0';
    if (source == SOURCE_OUTPUT)
        capture_add(&watcher->seen->output, block, (size_t)length);
    else if (length > CHANNEL_TOKEN_LENGTH && text_starts_with(block, watcher->test.token))
        take_record(watcher, (enum record_kind)block[CHANNEL_TOKEN_LENGTH],
                    block + CHANNEL_TOKEN_LENGTH + 1);
    return true;
}

static void read_signals(struct watcher *watcher)
{
    struct signalfd_siginfo signal;
    while (read(watcher->sources[SOURCE_SIGNALS].fd, &signal, sizeof signal) > 0) {
        if (signal.ssi_signo != SIGCHLD) {
            snapshot_kill_descendants();
            _exit(128 + (int)signal.ssi_signo);
        }
    }
    if (!watcher->exited)
        watcher->exited = waitpid(watcher->test.process, &watcher->seen->wait_status, WNOHANG) > 0;
}

static void listen_briefly(struct watcher *watcher)
{
    poll(watcher->sources, 3, SNAPSHOT_PERIOD_MS / 2);
    read_source(watcher, SOURCE_OUTPUT);
    read_source(watcher, SOURCE_CHANNEL);
    read_signals(watcher);
}

/* Two processes that take turns can each be seen asleep, one just after the other. So the time that
 * any of them ran or waited for a core, which the kernel reports late, is set against the periods.
 * A long period means that the machine or this process was suspended, which is not the test's
 * doing. */
static void count_sleep(struct watcher *watcher, const struct snapshot *snapshot, double period)
{
    const double awake = snapshot->cpu_seconds + snapshot_queued_seconds(snapshot);
    const double credit = watcher->awake_credit + MAX(awake - watcher->awake_seconds, 0);
    if (snapshot->running == 0 && period < 1)
        watcher->idle_seconds += MAX(period - credit, 0);
    watcher->awake_credit = MIN(MAX(credit - period, 0), 1);
    watcher->awake_seconds = awake;
}

static enum ending take_snapshot(struct watcher *watcher, double timeout)
{
    const double now = timing_now();
    struct snapshot snapshot = {0};
    snapshot_add_descendants(&snapshot, getpid());
    count_sleep(watcher, &snapshot, now - watcher->snapshot_time);
    const bool at_rest = snapshot.count > 0 && snapshot_at_rest(&watcher->snapshot, &snapshot);
    snapshot_free(&watcher->snapshot);
    watcher->snapshot = snapshot;
    watcher->snapshot_time = now;

    /* A test that waits for room to print looks at rest too. */
    if (at_rest && poll(watcher->sources, 2, 0) == 0)
        return ENDED_DEADLOCK;
    if (snapshot.resident_bytes > (uint64_t)MAX_MEMORY_MIB * MIB)
        return ENDED_MEMORY;
    if (snapshot.count > MAX_THREADS)
        return ENDED_THREADS;
    const double used = snapshot.cpu_seconds + watcher->idle_seconds - watcher->earlier_seconds;
    return used > timeout ? ENDED_TIMEOUT : ENDED_BY_ITSELF;
}

static void ask_for_stacks(struct watcher *watcher)
{
    snapshot_free(&watcher->snapshot);
    snapshot_add_descendants(&watcher->snapshot, getpid());
    size_t asked = 0;
    for (size_t i = 0; i < watcher->snapshot.count && asked < MAX_STACKS; i++) {
        const struct snapshot_thread thread = watcher->snapshot.threads[i];
        if (!watcher->test.through_launcher || thread.process != watcher->test.process)
            asked += syscall(SYS_tgkill, thread.process, thread.id, CHANNEL_STACK_SIGNAL) == 0;
    }
    /* A launcher may answer for the test, and then end. */
    if (watcher->test.through_launcher)
        kill(watcher->test.process, CHANNEL_STACK_SIGNAL);
    const double deadline = timing_now() + STACK_PATIENCE_SECONDS;
    while (watcher->seen->stack_count < asked && !watcher->exited && timing_now() < deadline)
        listen_briefly(watcher);
}

static int catch_signals(void)
{
    static const int caught[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaddset(&signals, caught[i]);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

void watch_test(const struct options *options, const struct test *test, struct observation *seen)
{
    *seen = (struct observation){.seed = options->seed};
    struct watcher watcher = {.seen = seen, .snapshot_time = timing_now()};
    const long memory_kills = shortage_memory_kills();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const int signals = catch_signals();
    if (signals < 0 || !launch_test(options, test, &watcher.test)) {
        seen->ending = ENDED_UNSTARTED;
        seen->error = errno;
        return;
    }
    watcher.sources[SOURCE_OUTPUT] = (struct pollfd){watcher.test.output, POLLIN, 0};
    watcher.sources[SOURCE_CHANNEL] = (struct pollfd){watcher.test.channel, POLLIN, 0};
    watcher.sources[SOURCE_SIGNALS] = (struct pollfd){signals, POLLIN, 0};

    const double deadline = timing_now() + (double)(WALL_FACTOR * options->timeout);
    while (!watcher.exited && seen->ending == ENDED_BY_ITSELF) {
        if (seen->output.total > (uint64_t)MAX_OUTPUT_MIB * MIB)
            seen->ending = ENDED_OUTPUT;
        else if (test->is_decoy && seen->failed.text.length > 0)
            seen->ending = ENDED_SETTLED;
        else if (timing_now() > deadline)
            seen->ending = ENDED_STARVED;
        else if (timing_now() > watcher.snapshot_time + SNAPSHOT_PERIOD_MS / 1e3)
            seen->ending = take_snapshot(&watcher, (double)options->timeout);
        listen_briefly(&watcher);
    }
    if (!watcher.exited && seen->started && seen->ending != ENDED_MEMORY &&
        seen->ending != ENDED_THREADS && seen->ending != ENDED_SETTLED)
        ask_for_stacks(&watcher);

    snapshot_kill_descendants();
    snapshot_free(&watcher.snapshot);
    while (read_source(&watcher, SOURCE_OUTPUT) || read_source(&watcher, SOURCE_CHANNEL))
        continue;
    seen->memory_ran_out = shortage_memory_kills() > memory_kills;
}
