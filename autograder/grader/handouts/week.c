/* Makes a week's folder from the allow-lists of its labs, with its page and its Makefile. */
#include "week.h"

#include "lib/pattern.h"
#include "markdown.h"
#include "package.h"
#include "policy_text.h"
#include "tool_files.h"

#include <string.h>

struct packing {
    const struct kit *kit;
    const struct course *course;
    struct secrets *secrets;
    long number;
    const struct week *week;
    struct package package;
    struct names packed;
};

/* Every file of the handout passes through here. It frees the contents. */
static void ship(struct packing *packing, const char *path, struct text *contents,
                 enum package_role role)
{
    secrets_refuse(packing->secrets, path, contents);
    package_add(&packing->package, path, contents, role);
    names_add(&packing->packed, "%s", path);
    text_free(contents);
}

/* Adds a file that the kit need not have. */
static void add_if_there(struct text *page, const struct kit *kit, const char *path)
{
    if (!kit_holds(kit, path))
        return;
    kit_read_shipped(page, kit, path);
    text_add(page, text_ends_with(text_string(page), "\n") ? "" : "\n");
}

static void add_aims(struct text *page, const struct packing *packing)
{
    AUTO_TEXT aims = {0};
    for (size_t i = 0; i < packing->week->labs.count; i++) {
        AUTO_FREE char *path = text_format("labs/%s/aims.md", packing->week->labs.items[i]);
        add_if_there(&aims, packing->kit, path);
    }
    if (aims.length > 0)
        text_printf(page, "By the end of the week you should be able to:\n\n%s\n", aims.bytes);
}

static void add_lab_line(struct text *page, const struct packing *packing, const char *lab)
{
    AUTO_FREE char *path = text_format("labs/%s/README.md", lab);
    AUTO_TEXT lab_text = {0};
    kit_read_shipped(&lab_text, packing->kit, path);
    AUTO_FREE char *title = markdown_title(text_string(&lab_text), lab);
    text_add(page, "- [");
    markdown_add_words(page, title);
    text_printf(page, "](%s), in `labs/%s`", path, lab);
    const struct policy *policy = &course_lab(packing->course, lab)->policy;
    if (policy->has_due) {
        text_add(page, ", due ");
        time_zone_add_instant(page, policy->due);
    }
    text_add(page, "\n");
}

static void ship_page(struct packing *packing)
{
    struct text page = {0};
    AUTO_FREE char *title = text_format("%s, week %ld: %s", packing->course->name, packing->number,
                                        packing->week->title);
    text_add(&page, "# ");
    markdown_add_words(&page, title);
    text_add(&page, "\n\n");

    AUTO_FREE char *note = text_format("handouts/" WEEK_NAME ".md", packing->number);
    add_if_there(&page, packing->kit, note);
    text_add(&page, text_ends_with(page.bytes, "\n\n") ? "" : "\n");
    add_aims(&page, packing);
    text_add(&page, "## Labs\n\n");
    for (size_t i = 0; i < packing->week->labs.count; i++)
        add_lab_line(&page, packing, packing->week->labs.items[i]);
    text_add(&page, "\n");
    policy_text_add(&page, packing->kit, packing->course, &packing->week->labs);
    kit_read_shipped(&page, packing->kit, "handouts/every-week.md");
    tool_files_fill_packages(&page, packing->kit);

    struct text html = {0};
    markdown_add_html(
        &html, &(struct markdown_source){packing->kit, "handouts", &(struct names){0}, page.bytes},
        packing->course->name);
    ship(packing, "README.md", &page, PACKAGE_SUPPLIED);
    ship(packing, "README.html", &html, PACKAGE_SUPPLIED);
}

static void ship_makefile(struct packing *packing)
{
    struct text rules = {0};
    text_printf(&rules, "WEEK := %s\nLABS := ", packing->package.name);
    names_join(&rules, &packing->week->labs, " ");
    long total = 0;
    for (size_t i = 0; i < packing->week->labs.count; i++)
        total += kit_total_points(packing->kit, packing->week->labs.items[i]);
    text_printf(&rules, "\nTOTAL := %ld\n\n", total);
    kit_read_shipped(&rules, packing->kit, "handouts/week.mk");
    ship(packing, "Makefile", &rules, PACKAGE_SUPPLIED);
}

static void ship_lab_text_as_html(struct packing *packing, const char *lab,
                                  const struct names *shipped)
{
    AUTO_FREE char *folder = text_format("labs/%s", lab);
    AUTO_FREE char *markdown_path = text_format("%s/README.md", folder);
    AUTO_FREE char *html_path = text_format("%s/README.html", folder);
    AUTO_FREE char *banner = text_format("%s, week %ld", packing->course->name, packing->number);
    AUTO_TEXT markdown = {0};
    struct text html = {0};
    kit_read_shipped(&markdown, packing->kit, markdown_path);
    markdown_add_html(
        &html, &(struct markdown_source){packing->kit, folder, shipped, text_string(&markdown)},
        banner);
    ship(packing, html_path, &html, PACKAGE_SUPPLIED);
}

static enum package_role role_of(const char *path, const struct manifest *manifest)
{
    if (!text_starts_with(path, "labs/"))
        return text_starts_with(path, "common/") ? PACKAGE_BUILD_INPUT : PACKAGE_SUPPLIED;
    const char *name = strchr(path + strlen("labs/"), '/') + 1;
    if (names_hold(&manifest->student_files, name) ||
        pattern_lists("answers.md example.c example.cu", name))
        return PACKAGE_SKELETON;
    return text_ends_with(name, ".md") || text_ends_with(name, ".svg") ? PACKAGE_SUPPLIED
                                                                       : PACKAGE_BUILD_INPUT;
}

/* It comes back whenever the skeleton does. See autograder/rules/scripts/history.sh. */
static void ship_unpacked_mark(struct packing *packing, const char *lab)
{
    AUTO_FREE char *path = text_format("labs/%s/.unpacked", lab);
    struct text words = {0};
    text_add(&words, "make removes this file, and so can tell when the week is unpacked again.\n");
    ship(packing, path, &words, PACKAGE_SKELETON);
}

static void ship_lab(struct packing *packing, const char *lab)
{
    struct manifest manifest = kit_manifest(packing->kit, lab);
    for (size_t i = 0; i < manifest.shipped.count; i++) {
        const char *path = manifest.shipped.items[i];
        if (names_hold(&packing->packed, path))
            continue;
        struct text contents = {0};
        kit_read_shipped(&contents, packing->kit, path);
        ship(packing, path, &contents, role_of(path, &manifest));
    }
    ship_lab_text_as_html(packing, lab, &manifest.shipped);
    ship_unpacked_mark(packing, lab);
    manifest_free(&manifest);
}

static void ship_tool_files(struct packing *packing)
{
    struct tool_files files =
        tool_files_make(packing->kit, &packing->packed, packing->package.name);
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *path = files.paths.items[i];
        struct text contents = {0};
        text_add(&contents, files.contents.items[i]);
        ship(packing, path, &contents,
             files_is_within(path, EDITOR_FOLDER) ? PACKAGE_SUPPLIED : PACKAGE_SKELETON);
    }
    tool_files_free(&files);
}

void week_pack(const struct kit *kit, const struct course *course, struct secrets *secrets,
               long number, const char *out)
{
    AUTO_FREE char *name = text_format(WEEK_NAME, number);
    struct packing packing = {.kit = kit,
                              .course = course,
                              .secrets = secrets,
                              .number = number,
                              .week = &course->weeks[number],
                              .package = package_open(out, name)};
    ship_page(&packing);
    ship_makefile(&packing);
    for (size_t i = 0; i < packing.week->labs.count; i++)
        ship_lab(&packing, packing.week->labs.items[i]);
    ship_tool_files(&packing);
    package_close(&packing.package);
    names_free(&packing.packed);
}
