/* Grades one lab for a whole class. The handout is staged and its harness built once; each student
 * then gets a worker process, which runs the same `make test` that the student did. */
#include "batch.h"

#include "grade.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LOG_LINES = 60,
    PROGRESS_STEPS = 10
};

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    interrupted = number;
}

static void handle_interrupts(void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

void batch_catch_interrupts(void)
{
    handle_interrupts(note_interrupt);
}

static bool stage(const struct batch *batch, const char *lab, const struct manifest *manifest)
{
    for (size_t i = 0; i < manifest->shipped.count; i++) {
        char *path =
            text_format("%s/" STAGE "/%s", batch->sandbox->scratch, manifest->shipped.items[i]);
        struct text contents = {0};
        kit_read_shipped(&contents, batch->kit, manifest->shipped.items[i]);
        files_write(path, &contents);
        text_free(&contents);
        free(path);
    }

    struct names arguments = {0};
    struct text output = {0};
    names_add(&arguments, "harness");
    const bool built = sandbox_make(batch->sandbox, lab, STAGE, &arguments, &output);
    if (!built)
        warnx("the tests of %s do not build, so nobody was graded on it:\n%s", lab,
              text_string(&output));
    names_free(&arguments);
    text_free(&output);
    return built;
}

static void run_tests(const struct batch *batch, const char *lab, const char *job, json_t *record)
{
    struct names arguments = {0};
    names_add(&arguments, "test");
    names_add(&arguments, "-j1");
    names_add(&arguments, "JOBS=1");
    names_add(&arguments, "FROM=../../../%s/handin", job);
    names_add(&arguments, "BUILD=../../../%s", job);
    struct text output = {0};
    sandbox_make(batch->sandbox, lab, job, &arguments, &output);

    char *path = text_format("%s/%s/result.json", batch->sandbox->scratch, job);
    json_t *run = store_read_run(path, lab);
    if (run) {
        json_object_set_new(record, "run", run);
    } else {
        struct text log = {0};
        text_add_lines(&log, "", text_string(&output), LOG_LINES);
        json_object_set_new(
            record, "problem",
            json_string(NO_RESULT ": make test ended early; its log is in the report"));
        json_object_set_new(record, "log", store_string(text_string(&log)));
        text_free(&log);
    }
    free(path);
    text_free(&output);
    names_free(&arguments);
}

static void grade_student(const struct batch *batch, const char *lab,
                          const struct manifest *manifest, size_t index)
{
    const char *student = batch->students->items[index];
    char *job = text_format("job-%zu", index);
    char *job_path = text_format("%s/%s", batch->sandbox->scratch, job);
    char *handin = text_format("%s/handin", job_path);
    char *folder = text_format("%s/%s", batch->submissions, student);

    struct intake intake = intake_take(folder, &manifest->student_files, batch->kit, lab, handin);
    json_t *record =
        store_new_record(student, lab, batch->sandbox->weak ? "weak" : "bubblewrap", &intake);
    if (intake.problem.length > 0)
        json_object_set_new(record, "problem", store_string(intake.problem.bytes));
    else
        run_tests(batch, lab, job, record);
    store_save(batch->out, student, lab, record);

    files_remove(job_path);
    json_decref(record);
    intake_free(&intake);
    free(folder);
    free(handin);
    free(job_path);
    free(job);
}

static pid_t start_worker(const struct batch *batch, const char *lab,
                          const struct manifest *manifest, size_t index)
{
    fflush(NULL);
    const pid_t worker = fork();
    if (worker < 0)
        warn("cannot start a worker");
    if (worker == 0) {
        handle_interrupts(SIG_DFL);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        grade_student(batch, lab, manifest, index);
        _exit(0);
    }
    return worker;
}

/* On a terminal the line is rewritten; in a log it appears about ten times. */
static void show_progress(const char *lab, size_t done, size_t total, time_t start)
{
    const bool terminal = isatty(STDERR_FILENO);
    if (!terminal && done > 0 &&
        done * PROGRESS_STEPS / total == (done - 1) * PROGRESS_STEPS / total)
        return;
    const long seconds = (long)(time(NULL) - start);
    fprintf(stderr, "%s%s: %zu of %zu done", terminal ? "\r\033[K" : "", lab, done, total);
    if (done == total)
        fprintf(stderr, " in %ld s", seconds);
    else if (done > 0)
        fprintf(stderr, ", about %ld s left", seconds * (long)(total - done) / (long)done);
    fputs(terminal && done < total ? "" : "\n", stderr);
}

static bool grade_all(const struct batch *batch, const char *lab, const struct manifest *manifest)
{
    const size_t total = batch->students->count;
    const time_t start = time(NULL);
    pid_t *workers = resize_array(NULL, total, sizeof *workers);
    size_t started = 0;
    size_t done = 0;
    bool sound = true;
    while (sound && !interrupted && done < total) {
        if (started < total && started - done < (size_t)batch->jobs) {
            workers[started] = start_worker(batch, lab, manifest, started);
            sound = workers[started++] > 0;
            continue;
        }
        int status;
        const pid_t ended = wait(&status);
        for (size_t i = 0; i < started && ended > 0; i++) {
            if (workers[i] == ended) {
                workers[i] = 0;
                sound = status == 0;
                if (sound)
                    show_progress(lab, ++done, total, start);
            }
        }
    }

    for (size_t i = 0; i < started; i++)
        if (workers[i] > 0 && kill(workers[i], SIGKILL) == 0)
            waitpid(workers[i], NULL, 0);
    free(workers);
    if (done < total)
        warnx("stopped after %zu of %zu hand-ins of %s; their results are kept", done, total, lab);
    return done == total;
}

bool batch_run(const struct batch *batch, const char *lab)
{
    show_progress(lab, 0, batch->students->count, time(NULL));
    struct manifest manifest = kit_manifest(batch->kit, lab);
    const bool finished = stage(batch, lab, &manifest) && grade_all(batch, lab, &manifest);
    manifest_free(&manifest);
    return finished;
}
