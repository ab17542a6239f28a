/* A template repository for GitHub. Students can read all of it, so it holds only the lab's handout
 * and a workflow that runs `make test`. */
#include "bundle.h"

#include "grader/handouts/markdown.h"
#include "grader/handouts/secrets.h"
#include "grader/handouts/tool_files.h"

#include <err.h>
#include <string.h>

#define TIMEOUT "timeout-minutes: "

struct repository {
    const struct bundle *bundle;
    char *folder; /* From --out, with a slash at its end. */
    struct outputs outputs;
    struct secrets secrets;
};

/* Every file passes through here. */
static void ship(struct repository *repository, const char *path, const struct text *contents)
{
    secrets_refuse(&repository->secrets, path, contents);
    AUTO_FREE char *name = text_format("%s%s", repository->folder, path);
    outputs_add(&repository->outputs, name, contents, OUTPUT_SHARED);
}

static void ship_from_kit(struct repository *repository, const char *source, const char *path)
{
    AUTO_TEXT contents = {0};
    kit_read_shipped(&contents, repository->bundle->kit, source);
    ship(repository, path, &contents);
}

static void ship_workflow(struct repository *repository)
{
    const struct bundle *bundle = repository->bundle;
    AUTO_TEXT model = {0};
    kit_read_shipped(&model, bundle->kit, BUNDLE_SCRIPTS "/github/test.yml");
    const char *timeout = strstr(text_string(&model), TIMEOUT);
    if (!timeout)
        errx(2, BUNDLE_SCRIPTS "/github/test.yml has no " TIMEOUT);
    AUTO_TEXT workflow = {0};
    text_printf(&workflow, "%.*s" TIMEOUT "%ld%s", (int)(timeout - model.bytes), model.bytes,
                bundle->minutes, timeout + strcspn(timeout, "\n"));
    ship(repository, ".github/workflows/test.yml", &workflow);
    ship_from_kit(repository, BUNDLE_SCRIPTS "/github/score.sh", ".github/score.sh");
    ship_from_kit(repository, "autograder/tools/setup.sh", ".github/setup.sh");
}

static void ship_page(struct repository *repository)
{
    const struct bundle *bundle = repository->bundle;
    const char *lab = bundle->lab->name;
    AUTO_TEXT page = {0};
    AUTO_FREE char *title = text_format("%s: %s", bundle->course->name, lab);
    text_add(&page, "# ");
    markdown_add_words(&page, title);
    text_printf(&page,
                "\n\nStart with [the lab's text](labs/%s/README.md). Your files are beside it.\n",
                lab);
    if (bundle->lab->policy.has_due) {
        text_add(&page, "The lab is due ");
        time_zone_add_instant(&page, bundle->lab->policy.due);
        text_add(&page, ".\n");
    }
    text_add(
        &page,
        "\n    make test      # run the tests\n"
        "    make doctor    # what this machine lacks\n"
        "    make help      # the other commands\n\n"
        "Commit and push your work. Each push runs `make test` on GitHub, and the Actions tab\n"
        "shows the score. The staff grade your files with their own copy of the tests.\n");
    ship(repository, "README.md", &page);
}

static void ship_root_files(struct repository *repository)
{
    AUTO_TEXT rules = {0};
    text_printf(&rules, "LAB := %s\n\n", repository->bundle->lab->name);
    kit_read_shipped(&rules, repository->bundle->kit, BUNDLE_SCRIPTS "/github/repository.mk");
    ship(repository, "Makefile", &rules);
    struct tool_files files =
        tool_files_make(repository->bundle->kit, &repository->bundle->manifest->shipped, NULL);
    for (size_t i = 0; i < files.paths.count; i++) {
        AUTO_TEXT contents = {0};
        text_add(&contents, files.contents.items[i]);
        ship(repository, files.paths.items[i], &contents);
    }
    tool_files_free(&files);
}

void bundle_github(const struct bundle *bundle)
{
    AUTO_FREE char *folder = text_format("%s-github/", bundle->lab->name);
    struct repository repository = {bundle, folder, outputs_start(bundle->out),
                                    secrets_read(bundle->kit)};
    const struct names *shipped = &bundle->manifest->shipped;
    for (size_t i = 0; i < shipped->count; i++)
        ship_from_kit(&repository, shipped->items[i], shipped->items[i]);
    ship_page(&repository);
    ship_root_files(&repository);
    ship_workflow(&repository);
    outputs_write(&repository.outputs, folder);
    secrets_free(&repository.secrets);
    printf("%s/%s\n\n"
           "Push that folder to a private repository, and tick \"Template repository\" in its "
           "settings.\n"
           "Each student or team starts from the template, and each push shows the score of `make "
           "test`.\n"
           "Students can edit the workflow, so for grades, clone their repositories and run "
           "`labkit grade`.\n",
           bundle->out, folder);
}
