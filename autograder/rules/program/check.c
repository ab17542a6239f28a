/* Builds a program with one of the kit's checkers, and runs it. The checker finds its options in
 * the environment. */
#include "check.h"

#include "build.h"
#include "input.h"
#include "lib/cleanup.h"
#include "lib/files.h"
#include "lib/interrupts.h"
#include "lib/limits.h"
#include "lib/pattern.h"
#include "lib/picture.h"
#include "lib/recording.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* An option of some checkers, and the variable in which they find it. */
struct setting {
    const char *checkers;     /* As in "threads or mpi". */
    const char *spellings[2]; /* For labkit, and for make. */
    const char *variable;
    const char *value;
    long least; /* Of a number. Both are 0 for a path. */
    long most;
};

static void set_variable(const char *variable, const char *value)
{
    if (value)
        setenv(variable, value, 1);
    else
        unsetenv(variable);
}

static void pass_setting(const struct setting *setting, const struct program_request *request)
{
    const char *spelling = setting->spellings[request->by_make];
    long number;
    if (setting->value && setting->most > 0 &&
        !text_to_number(setting->value, setting->least, setting->most, &number))
        errx(2, "%s%s%s: give a whole number from %ld to %ld", spelling,
             request->by_make ? "=" : " ", setting->value, setting->least, setting->most);
    if (setting->value && !strstr(setting->checkers, request->checker)) {
        if (request->by_make)
            errx(2, "%s is for the %s checker, and this program gets the %s checker", spelling,
                 setting->checkers, request->checker);
        errx(2, "%s is for `labkit check %s`", spelling, setting->checkers);
    }
    set_variable(setting->variable, setting->value);
}

static bool is_source_code(const char *path, const struct names *sources)
{
    bool is_source = pattern_lists("*.c *.cu *.cc *.cpp *.h *.cuh *.hpp", path);
    for (size_t i = 0; i < sources->count; i++)
        is_source |= files_are_same(path, sources->items[i]);
    return is_source;
}

static void need_place_for_page(const char *path, const struct names *sources)
{
    if (is_source_code(path, sources))
        errx(2, "the picture %s would overwrite source code; name an HTML file", path);
    if (!pattern_lists("*.html *.htm", path))
        errx(2, "the picture is a web page, so its name must end in .html, and %s does not", path);
    if (files_is_folder(path))
        errx(2, "cannot write the picture %s: it is a folder", path);
    AUTO_FREE char *folder = text_format("%.*s.", (int)(basename(path) - path), path);
    if (access(folder, W_OK | X_OK) != 0)
        err(2, "cannot write the picture %s", path);
}

static bool draws_pictures(const char *checker)
{
    return strcmp(checker, "plain") != 0;
}

static void pass_settings(const struct program_request *request)
{
    if (request->counts && is_source_code(request->counts, &request->sources))
        errx(2, "--counts %s would overwrite source code; name a CSV file", request->counts);
    if (request->trace && !draws_pictures(request->checker))
        errx(2, "the plain checker draws no picture. Pictures show threads, OpenMP, MPI and CUDA");
    if (request->trace)
        need_place_for_page(request->trace, &request->sources);
    const struct setting settings[] = {
        {"threads",
         {"--schedules", "SCHEDULES"},
         "LABKIT_SCHEDULES",
         request->schedules,
         1,
         INT32_MAX},
        {"threads, memory or mpi", {"--seed", "SEED"}, "LABKIT_SEED", request->seed, 0, INT32_MAX},
        {"mpi", {"-n", "NP"}, "LABKIT_RANKS", request->ranks, 1, MAX_RANKS},
        {"cuda", {"--counts", NULL}, "LABKIT_COUNTS", request->counts, 0, 0},
        {request->checker,
         {"--seconds", "SECONDS"},
         "LABKIT_SECONDS",
         request->seconds,
         1,
         INT32_MAX}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        pass_setting(&settings[i], request);
    unsetenv(RECORDING_VARIABLE);
    set_variable("LABKIT_BY_MAKE", request->by_make ? "yes" : NULL);
    set_variable("LABKIT_REPLAY_START", text_string(&request->replay_start));
    const bool offers_picture = !request->trace && draws_pictures(request->checker);
    set_variable("LABKIT_PICTURE_START", offers_picture ? request->picture_start.bytes : NULL);
    set_variable("LABKIT_REPLAY_END", text_string(&request->replay_end));
}

/* What such a main seems to return is whatever a register held. */
static void pass_void_main(const struct program_request *request)
{
    bool is_void = false;
    for (char **source = request->sources.items; *source; source++) {
        AUTO_TEXT code = {0};
        is_void |= !names_hold(&request->spare_mains, *source) && text_add_file(&code, *source) &&
                   pattern_found("^[ \t]*void[[:space:]]+main *\\(", text_string(&code));
    }
    set_variable("LABKIT_VOID_MAIN", is_void ? "yes" : NULL);
}

/* Bad input may end this process at any point. */
static char *work_folder;

static void remove_work(void)
{
    files_remove(work_folder);
}

static void make_work(void)
{
    AUTO_FREE char *pattern =
        text_format("%s/labkit-check.XXXXXX", program_variable("TMPDIR", "/tmp"));
    interrupts_catch();
    if (!mkdtemp(pattern))
        err(2, "cannot make the folder %s", pattern);
    work_folder = files_resolve(pattern, "cannot find");
    atexit(remove_work);
}

static int run_checked(const char *cache, const char *program,
                       const struct program_request *request)
{
    AUTO_FREE char *launcher = text_format("%s/build/check-%s", cache, request->checker);
    AUTO_FREE char *object = text_format("%s.o", program);
    /* A CUDA program runs once, and so may talk with its user. */
    if (strcmp(request->checker, "cuda") != 0)
        program_input_keep(object);

    const bool has_launcher = access(launcher, X_OK) == 0;
    const char *name = basename(request->sources.items[0]);
    AUTO_NAMES command = {0};
    if (has_launcher)
        names_add_all(&command, (char *const[]){launcher, (char *)program, NULL});
    else
        names_add(&command, "%.*s", (int)strcspn(name, "."), name);
    names_add_all(&command, request->arguments.items);

    pid_t child;
    int status = -1;
    if (posix_spawn(&child, has_launcher ? launcher : program, NULL, NULL, command.items,
                    environ) == 0)
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            kill(child, SIGTERM);
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 2)
        fprintf(stderr, "Could not check it in full: it was stopped, with status %d.\n",
                WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return WIFEXITED(status) && WEXITSTATUS(status) < 2 ? WEXITSTATUS(status) : 2;
}

/* False if the run recorded nothing. */
static bool write_page(const char *recording, const char *program,
                       const struct program_request *request)
{
    AUTO_FREE char *title =
        text_format("%s, under the %s checker", request->sources.items[0], request->checker);
    const struct picture picture = {
        .recording = recording, .program = program, .is_program = true, .title = title};
    AUTO_TEXT json = {0};
    if (!picture_add_json(&json, &picture)) {
        fprintf(stderr, "The program did nothing that can be drawn, so %s was not written.\n",
                request->trace);
        return false;
    }
    AUTO_FREE char *viewer = text_format("%s/autograder/lib/viewer", request->root);
    AUTO_TEXT page = {0};
    picture_add_page(&page, viewer, json.bytes);
    files_write(request->trace, &page);
    printf("Open %s in a browser to see this run.\n", request->trace);
    return true;
}

static int run_recorded(const char *cache, const char *program,
                        const struct program_request *request)
{
    AUTO_FREE char *recording = text_format("%s/recording", work_folder);
    if (!picture_start_recording(recording))
        err(2, "cannot write %s", recording);
    const int status = run_checked(cache, program, request);
    if (interrupted())
        return 2;
    if (!write_page(recording, program, request))
        return status == 1 ? 1 : 2;
    /* As for a test, make trace has done its job when there is a picture. */
    return request->by_make ? 0 : status;
}

int program_check(const struct program_request *request)
{
    program_need_sources(&request->sources);
    pass_settings(request);
    pass_void_main(request);
    if (request->by_make)
        fprintf(stderr, "Checking %s with the %s checker.\n", request->sources.items[0],
                request->checker);
    make_work();
    AUTO_FREE char *cache = program_build(request, work_folder);
    if (!cache || interrupted()) {
        fprintf(stderr, "Could not check %s.\n", request->sources.items[0]);
        return 2;
    }
    AUTO_FREE char *program = text_format("%s/program", work_folder);
    if (request->trace)
        return run_recorded(cache, program, request);
    return run_checked(cache, program, request);
}
