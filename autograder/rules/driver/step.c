/* Runs a build step, and tells an error in the code from a fault of the machine. */
#include "step.h"

#include "lib/pattern.h"
#include "lib/subprocess.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

enum {
    MAX_MEMORY_MIB = 2048,
    MAX_CPU_SECONDS = 300,
    MAX_WALL_SECONDS = 1200,
    MAX_LINE_BYTES = 1000,
    MAX_SAID_BYTES = 60000,
    MAX_LATE_ERRORS = 20
};

static const char code_errors[] =
    ":[0-9]+: (fatal )?[eE]rror: |\\([0-9]+\\): error|^(ptxas|nvlink) .*error|"
    "undefined (reference|symbol)|multiple definition|duplicate symbol|"
    "relocation (truncated|overflow)|TLS .*mismatches";
static const char machine_errors[] =
    "(No space left on device|Disk quota exceeded|Input/output error|Read-only file system|"
    "Cannot allocate memory|Too many open files( in system)?|Stale file handle|"
    "Resource temporarily unavailable|Permission denied|Broken pipe)'?$|"
    "signal terminated program|terminated with signal|internal compiler error";
static const char over_limits[] = "CPU time limit exceeded|out of memory allocating [0-9]{10}";

static volatile pid_t running;

static void stop_running(int number)
{
    (void)number;
    kill(running, SIGKILL);
}

/* They stop a file that includes /dev/zero, say. Each child has them afresh. */
static void set_limits(void)
{
    const rlim_t memory = (rlim_t)MAX_MEMORY_MIB << 20;
    setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
    struct rlimit time;
    getrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_CPU_SECONDS, time.rlim_max});
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = stop_running}, NULL);
}

/* It stays in memory, since a full disk would lose the very words that say so. After a flood of
 * warnings, only the first errors are kept. */
static void collect(struct text *said, int descriptor)
{
    char line[MAX_LINE_BYTES + 1];
    size_t length = 0;
    int late_errors = 0;
    char block[4096];
    for (ssize_t count; (count = read(descriptor, block, sizeof block)) > 0;) {
        for (const char *at = block; at < block + count; at++) {
            if (*at != '\n') {
                line[length] = *at;
                length += length < MAX_LINE_BYTES && *at != '\0';
                continue;
            }
            line[length] = '\0';
            length = 0;
            if (strstr(line, "note: enable pass ")) /* gcc repeats one of the checkers' flags. */
                continue;
            if (said->length < MAX_SAID_BYTES ||
                ((strstr(line, "rror") || strstr(line, "undefined") || strstr(line, "multiple")) &&
                 late_errors++ < MAX_LATE_ERRORS))
                text_printf(said, "%s\n", line);
        }
    }
    text_add_bytes(said, line, length);
}

enum build_status step_run(char *const *command, struct text *said)
{
    set_limits();
    const struct subprocess tool = subprocess_start(command, ERRORS_WITH_OUTPUT);
    if (tool.id < 0) {
        text_printf(said, "cannot start %s: %s\n", command[0], strerror(errno));
        return BUILD_BROKEN;
    }
    running = tool.id;
    alarm(MAX_WALL_SECONDS);
    collect(said, tool.output);
    const int status = subprocess_wait(tool);
    alarm(0);

    if (status == 0 || status == BUILD_REFUSED)
        return (enum build_status)status;
    if (pattern_found(over_limits, said->bytes))
        return BUILD_OVER_LIMIT;
    if (pattern_found(code_errors, said->bytes) && !pattern_found(machine_errors, said->bytes))
        return BUILD_REJECTED;
    text_printf(said, "(exit status %d)\n", status);
    return BUILD_BROKEN;
}

static int write_log(const char *output, enum build_status status, const char *said)
{
    char *path = text_format("%s.log", output);
    FILE *log = fopen(path, "we");
    if (!log || fprintf(log, "%d\n%s", status, said) < 0 || fclose(log) != 0) {
        unlink(path);
        unlink(output);
        errx(1, "%sNo test was run: %s cannot be written. Is the disk full?", said, path);
    }
    /* An old date has the next make try again. */
    if (status == BUILD_BROKEN)
        utime(path, &(struct utimbuf){1, 1});
    free(path);
    return 0;
}

int step_settle(const struct step *step)
{
    static const useconds_t pauses[] = {0, 200000, 999999};
    enum build_status status = BUILD_BROKEN;
    struct text said = {0};
    for (size_t i = 0; i < sizeof pauses / sizeof *pauses && status == BUILD_BROKEN; i++) {
        usleep(pauses[i]);
        text_free(&said);
        unlink(step->output);
        status = step->attempt(step->argument, &said);
        struct stat output;
        if (status == BUILD_DONE && (stat(step->output, &output) != 0 || output.st_size == 0))
            status = BUILD_BROKEN;
    }
    if (status != BUILD_DONE)
        unlink(step->output);
    if (!step->is_logged)
        fputs(text_string(&said), stderr);
    const int result = step->is_logged ? write_log(step->output, status, text_string(&said))
                                       : status != BUILD_DONE;
    text_free(&said);
    return result;
}
