/* Runs a lab's make inside bubblewrap. */
#include "sandbox.h"

#include "process.h"

#include <err.h>
#include <grp.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define INSIDE "/labkit"

/* The runner ends each test long before LONGEST_JOB_SECONDS; this is for a runner that was stopped.
 */
enum {
    NOBODY = 65534,
    LONGEST_JOB_SECONDS = 3600,
    PROBE_SECONDS = 120
};

static const char *const system_paths[] = {
    "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};

struct request {
    const struct sandbox *sandbox;
    const char *writable;
    const struct names *command;
    const char *folder; /* To run in, from the scratch folder. */
};

static void add_words(struct names *command, const char *const *words)
{
    for (; *words; words++)
        names_add(command, "%s", *words);
}

#define ADD(command, ...) add_words(command, (const char *const[]){__VA_ARGS__, NULL})

static void add_system(struct names *command, const struct sandbox *sandbox)
{
    for (size_t i = 0; i < sizeof system_paths / sizeof *system_paths; i++) {
        const char *path = system_paths[i];
        char target[PATH_MAX] = "";
        if (files_is_folder(path) && readlink(path, target, sizeof target - 1) > 0)
            ADD(command, "--symlink", target, path);
        else
            ADD(command, "--ro-bind-try", path, path);
        for (size_t k = 0; k < sandbox->secrets.count; k++) {
            const char *secret = sandbox->secrets.items[k];
            if (files_is_within(secret, path) && access(secret, F_OK) == 0)
                ADD(command, "--tmpfs", secret);
        }
    }
    ADD(command, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp");
}

static void add_mount(struct names *command, const char *how, const struct sandbox *sandbox,
                      const char *folder)
{
    names_add(command, "%s", how);
    names_add(command, "%s/%s", sandbox->scratch, folder);
    names_add(command, INSIDE "/%s", folder);
}

/* The limit on processes does not bind root, and must be set inside, or all sandboxes share it. */
static void become_sandbox(const void *argument)
{
    const struct request *request = argument;
    const struct sandbox *sandbox = request->sandbox;
    if (geteuid() == 0 && (setgroups(0, NULL) != 0 || setgid(NOBODY) != 0 || setuid(NOBODY) != 0)) {
        warn("cannot become user %d", NOBODY);
        return;
    }
    char *folder = text_format("%s/%s", sandbox->scratch, request->folder);
    if (chdir(folder) != 0) {
        warn("user %u cannot enter %s (set TMPDIR to a folder that it can)", geteuid(), folder);
        free(folder);
        return;
    }
    free(folder);

    struct names command = {0};
    if (!sandbox->weak) {
        ADD(&command, "bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL");
        add_system(&command, sandbox);
        add_mount(&command, "--ro-bind", sandbox, STAGE);
        add_mount(&command, "--bind", sandbox, request->writable);
        /* Open MPI crashes if it can find no home folder. */
        ADD(&command, "--setenv", "HOME", "/tmp", "--chdir");
        names_add(&command, INSIDE "/%s", request->folder);
        ADD(&command, "prlimit", "--nproc=1024");
    }
    add_words(&command, (const char *const *)request->command->items);
    process_exec(command.items, sandbox->weak
                                    ? text_format("%s/%s", sandbox->scratch, request->writable)
                                    : "/tmp");
}

static bool run(const struct request *request, int seconds, struct text *output)
{
    char *writable = text_format("%s/%s", request->sandbox->scratch, request->writable);
    if (geteuid() == 0)
        files_give(writable, NOBODY, NOBODY);
    free(writable);
    return process_run(become_sandbox, request, seconds, output);
}

static char *make_scratch(void)
{
    const char *base = getenv("TMPDIR");
    char *pattern = text_format("%s/labkit-XXXXXX", base && *base ? base : "/tmp");
    if (!mkdtemp(pattern) ||
        (geteuid() == 0 && (chown(pattern, 0, NOBODY) != 0 || chmod(pattern, 0710) != 0)))
        err(2, "cannot make the scratch folder %s", pattern);
    char *scratch = files_resolve(pattern, "the scratch folder");
    free(pattern);
    char *stage = text_format("%s/" STAGE, scratch);
    files_make_folder(stage);
    free(stage);
    return scratch;
}

struct sandbox sandbox_open(struct names secrets, bool allow_weak)
{
    struct sandbox sandbox = {.scratch = make_scratch(), .secrets = secrets};
    names_add(&sandbox.secrets, "%s", sandbox.scratch);

    struct names command = {0};
    struct text output = {0};
    ADD(&command, "true");
    sandbox.weak =
        !run(&(struct request){&sandbox, STAGE, &command, STAGE}, PROBE_SECONDS, &output);
    if (sandbox.weak)
        warnx("bubblewrap does not work here: %.*s", (int)strcspn(text_string(&output), "\n"),
              text_string(&output));
    names_free(&command);
    text_free(&output);

    if (sandbox.weak && !allow_weak) {
        sandbox_close(&sandbox);
        errx(2, "nobody was graded. Install it (sudo apt install bubblewrap) and allow user "
                "namespaces.\nFor code that you trust, --allow-weak-isolation grades without it.");
    }
    if (sandbox.weak)
        warnx("using weak isolation: graded code can reach this machine's files and network");
    return sandbox;
}

void sandbox_close(struct sandbox *sandbox)
{
    files_remove(sandbox->scratch);
    free(sandbox->scratch);
    names_free(&sandbox->secrets);
}

bool sandbox_make(const struct sandbox *sandbox, const char *lab, const char *writable,
                  const struct names *arguments, struct text *output)
{
    struct names command = {0};
    ADD(&command, "make", "GPU=no"); /* Weak isolation would not hide one. */
    add_words(&command, (const char *const *)arguments->items);
    char *folder = text_format(STAGE "/labs/%s", lab);
    const bool succeeded =
        run(&(struct request){sandbox, writable, &command, folder}, LONGEST_JOB_SECONDS, output);
    free(folder);
    names_free(&command);
    return succeeded;
}
