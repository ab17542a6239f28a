/* Copies of a lab's handout, with their harnesses. */
#include "stage.h"

#include "lib/catalog.h"
#include "lib/interrupts.h"

#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BUILD_TRIES = 2
};

static const char *const stages[] = {"kit", "hidden"};

struct sandbox_job stage_job(const struct plan *plan, enum suite suite,
                             const struct names *arguments)
{
    return (struct sandbox_job){.stage = stages[suite == SUITE_HIDDEN],
                                .lab = plan->lab,
                                .arguments = arguments,
                                .hidden_seed = suite == SUITE_HIDDEN ? plan->seed : 0};
}

/* The runner lists tests from their text, so their declarations stay. So does the date, or
 * make would build the test again. */
static void strip_to_declarations(char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        err(2, "cannot read %s", path);
    struct catalog catalog = catalog_read((char *const[]){path, NULL});
    AUTO_TEXT kept = {0};
    catalog_write(&kept, &catalog);
    files_write(path, &kept);
    if (chmod(path, 0644) != 0 ||
        utimensat(AT_FDCWD, path, (struct timespec[]){status.st_atim, status.st_mtim}, 0) != 0)
        err(2, "cannot write %s", path);
    catalog_free(&catalog);
}

/* With its dates, so that only the hidden tests are left to build. */
static void copy_built_stage(const struct sandbox *sandbox, char *folder)
{
    AUTO_FREE char *built = text_format("%s/%s", sandbox->scratch, stages[0]);
    AUTO_TEXT output = {0};
    if (!supervisor_run_command((char *const[]){"cp", "-a", built, folder, NULL}, &output) &&
        !interrupted())
        errx(2, "cannot copy %s:\n%s", built, text_string(&output));
}

static bool build(const struct sandbox *sandbox, const struct plan *plan, enum suite suite)
{
    AUTO_NAMES arguments = {0};
    struct sandbox_job job = stage_job(plan, suite, &arguments);
    const char *stage = job.writable = job.stage;
    AUTO_FREE char *folder = text_format("%s/%s", sandbox->scratch, stage);
    if (suite == SUITE_HIDDEN)
        copy_built_stage(sandbox, folder);
    else
        kit_copy_shipped(&plan->manifest, folder);
    AUTO_NAMES hidden = {0};
    for (size_t i = 0; suite == SUITE_HIDDEN && i < plan->hidden_files.count; i++) {
        AUTO_FREE char *path =
            text_format("solutions/%s/hidden/%s", plan->lab, plan->hidden_files.items[i]);
        AUTO_FREE char *source = kit_locate(plan->kit, path);
        names_add(&hidden, "%s/%s/labs/%s/solution/hidden/%s", sandbox->scratch, stage, plan->lab,
                  plan->hidden_files.items[i]);
        files_copy(source, hidden.items[i]);
    }

    AUTO_TEXT output = {0};
    names_add(&arguments, "harness");
    if (suite == SUITE_SHIPPED && plan->digests[SUITE_TIMED])
        names_add(&arguments, "bench-harness");
    bool built = false;
    for (int tries = 0; tries < BUILD_TRIES && !built && !interrupted(); tries++) {
        text_free(&output);
        built = sandbox_make(sandbox, &job, &output) == PROCESS_SUCCEEDED;
    }
    if (!built && !interrupted())
        warnx("the %stests of %s do not build, so nobody was graded on it:\n%s",
              suite == SUITE_HIDDEN ? "hidden " : "", plan->lab, text_string(&output));
    for (size_t i = 0; i < hidden.count; i++)
        strip_to_declarations(hidden.items[i]);
    return built;
}

bool stage_build(const struct sandbox *sandbox, const struct plan *plan)
{
    return build(sandbox, plan, SUITE_SHIPPED) &&
           (!plan->digests[SUITE_HIDDEN] || build(sandbox, plan, SUITE_HIDDEN));
}
