/* Fills in the templates of files/. */
#include "tool_files.h"

#include "grader/base/supervisor.h"
#include "lib/pattern.h"
#include "notebook.h"

#include <err.h>
#include <string.h>

#define TEMPLATES "autograder/grader/handouts/files/"
#define PACKAGES "@PACKAGES("

static void fill(struct text *text, const char *placeholder, const char *value)
{
    struct text filled = {0};
    const char *rest = text_string(text);
    for (const char *at; (at = strstr(rest, placeholder)); rest = at + strlen(placeholder))
        text_printf(&filled, "%.*s%s", (int)(at - rest), rest, value);
    text_add(&filled, rest);
    text_free(text);
    *text = filled;
}

static void add_packages(struct text *line, const struct kit *kit, const char *groups)
{
    AUTO_NAMES command = {0};
    names_add(&command, "sh");
    names_add(&command, "%s/autograder/tools/setup.sh", kit->root);
    names_add(&command, "--list");
    names_split(&command, groups, " ");
    AUTO_TEXT output = {0};
    if (!supervisor_run_command(command.items, &output) || output.length == 0)
        errx(2,
             PACKAGES "%s) names no package: see the groups in autograder/docs/installing.md\n%s",
             groups, text_string(&output));
    AUTO_NAMES packages = {0};
    names_split(&packages, output.bytes, "\n");
    names_join(line, &packages, " ");
}

void tool_files_fill_packages(struct text *text, const struct kit *kit)
{
    for (const char *at; (at = strstr(text_string(text), PACKAGES));) {
        const char *start = at + strlen(PACKAGES);
        const int length = (int)strcspn(start, ")\n");
        if (start[length] != ')')
            errx(2, PACKAGES "%.*s has no closing parenthesis", length, start);
        AUTO_FREE char *groups = text_format("%.*s", length, start);
        AUTO_FREE char *placeholder = text_format(PACKAGES "%s)", groups);
        AUTO_TEXT line = {0};
        add_packages(&line, kit, groups);
        fill(text, placeholder, text_string(&line));
    }
}

static struct text read_template(const struct kit *kit, const char *name)
{
    AUTO_FREE char *path = text_format(TEMPLATES "%s", name);
    struct text contents = {0};
    kit_read_shipped(&contents, kit, path);
    tool_files_fill_packages(&contents, kit);
    return contents;
}

static void add_file(struct tool_files *files, const char *path, const struct text *contents)
{
    names_add(&files->paths, "%s", path);
    names_add(&files->contents, "%s", text_string(contents));
}

/* The labs that ship a file that matches one of the patterns. */
static struct names labs_with(const struct names *shipped, const char *patterns)
{
    struct names labs = {0};
    for (size_t i = 0; i < shipped->count; i++) {
        if (!text_starts_with(shipped->items[i], "labs/") ||
            !pattern_lists(patterns, shipped->items[i]))
            continue;
        const char *name = shipped->items[i] + strlen("labs/");
        AUTO_FREE char *lab = text_format("%.*s", (int)strcspn(name, "/"), name);
        if (!names_hold(&labs, lab))
            names_add(&labs, "%s", lab);
    }
    return labs;
}

static void add_clangd_settings(struct tool_files *files, const struct kit *kit,
                                const struct names *shipped)
{
    AUTO_NAMES cuda_labs = labs_with(shipped, "*.cu");
    AUTO_TEXT cuda_headers = {0};
    for (size_t i = 0; i < cuda_labs.count; i++)
        text_printf(&cuda_headers, "|labs/%s/.*\\.h", cuda_labs.items[i]);
    AUTO_TEXT settings = read_template(kit, "clangd.yml");
    fill(&settings, "@CUDA_HEADERS@", text_string(&cuda_headers));
    AUTO_NAMES labs = labs_with(shipped, "*");
    for (size_t i = 0; i < labs.count; i++)
        text_printf(&settings,
                    "---\nIf:\n  PathMatch: labs/%s/.*\nCompileFlags:\n  Add: -I../../labs/%s\n",
                    labs.items[i], labs.items[i]);
    add_file(files, ".clangd", &settings);

    AUTO_NAMES paths = {0};
    kit_list_tree(&paths, kit, EDITOR_FOLDER);
    for (size_t i = 0; i < paths.count; i++) {
        AUTO_TEXT contents = {0};
        kit_read_shipped(&contents, kit, paths.items[i]);
        add_file(files, paths.items[i], &contents);
    }
}

static void add_notebook(struct tool_files *files, const struct kit *kit,
                         const struct names *shipped, const char *week)
{
    AUTO_NAMES labs = labs_with(shipped, "*/bench.cu");
    if (labs.count == 0)
        return;
    AUTO_TEXT lab_names = {0};
    names_join(&lab_names, &labs, " ");
    AUTO_TEXT script = read_template(kit, "gpu.py");
    fill(&script, "@WEEK@", week);
    fill(&script, "@LABS@", lab_names.bytes);
    AUTO_TEXT notebook = {0};
    notebook_add(&notebook, script.bytes);
    add_file(files, "gpu.ipynb", &notebook);
}

struct tool_files tool_files_make(const struct kit *kit, const struct names *shipped,
                                  const char *week)
{
    static const char *const templates[][2] = {
        {"gitignore", ".gitignore"},
        {"gitattributes", ".gitattributes"},
        {"Dockerfile", ".devcontainer/Dockerfile"},
        {"devcontainer.json", ".devcontainer/devcontainer.json"}};
    struct tool_files files = {0};
    for (size_t i = 0; i < sizeof templates / sizeof *templates; i++) {
        AUTO_TEXT contents = read_template(kit, templates[i][0]);
        add_file(&files, templates[i][1], &contents);
    }
    add_clangd_settings(&files, kit, shipped);
    if (week)
        add_notebook(&files, kit, shipped, week);
    return files;
}

void tool_files_free(struct tool_files *files)
{
    names_free(&files->paths);
    names_free(&files->contents);
}
