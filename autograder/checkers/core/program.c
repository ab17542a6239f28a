/* The options, the time budget and the verdict of `labkit check`. */
#include "program.h"

#include "lib/limits.h"
#include "lib/trace.h"

#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 1.0
#define SECONDS_BETWEEN_LINES 0.2

static double started_at;
static uint64_t allowed_seconds = USUAL_CHECK_SECONDS;
static int terminal = -1;

/* When the progress line was last written, or 0 while there is none. Child processes share it. */
static double *shown_at;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void program_start(void)
{
    started_at = seconds_now();
    trace_open();
    program_option("LABKIT_SECONDS", &allowed_seconds);
    if (!isatty(STDERR_FILENO))
        return;
    terminal = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    shown_at =
        mmap(NULL, sizeof *shown_at, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shown_at == MAP_FAILED)
        err(2, "the checker cannot map a page");
}

double program_time_spent(void)
{
    return (seconds_now() - started_at) / (double)allowed_seconds;
}

void program_show_progress(const char *format, ...)
{
    if (terminal < 0)
        return;
    const double now = seconds_now();
    if (now < started_at + QUIET_SECONDS || now < *shown_at + SECONDS_BETWEEN_LINES)
        return;
    *shown_at = now;
    char line[72];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    dprintf(terminal, "\r%.0f s: %s\033[K\r", now - started_at, line);
}

void program_clear_progress(void)
{
    if (terminal >= 0 && *shown_at > 0) {
        dprintf(terminal, "\033[K");
        *shown_at = 0;
    }
}

bool program_option(const char *variable, uint64_t *value)
{
    const char *given = getenv(variable);
    if (given)
        *value = strtoull(given, NULL, 10);
    return given != NULL;
}

char *program_replay(uint64_t seed)
{
    const char *start = getenv("LABKIT_REPLAY_START");
    const char *end = getenv("LABKIT_REPLAY_END");
    setenv("LABKIT_SEED", text_format("%" PRIu64, seed), 1);
    return text_format("%s%" PRIu64 "%s", start ? start : "--seed ", seed, end ? end : "");
}

static void print_picture_command(void)
{
    const char *start = getenv("LABKIT_PICTURE_START");
    const char *seed = getenv("LABKIT_SEED");
    const char *end = getenv("LABKIT_REPLAY_END");
    if (start && end)
        printf("Picture: %s%s%s%s\n", start, seed ? program_spelling(SETTING_SEED) : "",
               seed ? seed : "", end);
}

const char *program_spelling(enum program_setting setting)
{
    static const char *const spellings[][2] = {[SETTING_SECONDS] = {"--seconds", "SECONDS=n"},
                                               [SETTING_ARGUMENTS] = {"after --", "in ARGS=words"},
                                               [SETTING_RANKS] = {"-n", "NP=n"},
                                               [SETTING_SEED] = {" --seed ", " SEED="}};
    return spellings[setting][getenv("LABKIT_BY_MAKE") != NULL];
}

int program_exit_status(int returned)
{
    return getenv("LABKIT_VOID_MAIN") ? 0 : returned;
}

bool program_is_at_fault(const struct finding *finding)
{
    return finding->kind != FINDING_NONE && finding->kind != FINDING_LIMIT &&
           finding->kind != FINDING_NOT_RUN;
}

void program_end(const struct finding *finding, const char *closing)
{
    const bool unsure = finding->kind != FINDING_NONE && !program_is_at_fault(finding);
    program_clear_progress();
    struct text text = {0};
    finding_render(&text, finding, "");
    if (unsure)
        text_add(&text,
                 *closing ? "Could not check it in full. " : "Could not check it in full.\n");
    text_add(&text, closing);
    if (trace_wanted)
        trace_set_verdict(program_is_at_fault(finding), text_string(&text));
    printf("\n%s", text_string(&text));
    if (program_is_at_fault(finding))
        print_picture_command();
    fflush(NULL);
    _exit(unsure ? 2 : finding->kind != FINDING_NONE);
}
