/* Where the kit is, which labs it has, and which of its files students may see. */
#include "kit.h"

#include "lab_text.h"
#include "lib/pattern.h"

#include <err.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a course may replace in one of the kit's labs: words and pictures, which no test reads. */
#define REPLACEABLE                                                                                \
    "^(labs/[^/]+/((README|aims|hints|answers)\\.md|[^/]+\\.(svg|png|jpe?g))|solutions/[^/]+/"     \
    "answers\\.md)$"

static char *find_own_kit(void)
{
    AUTO_FREE char *program = files_resolve("/proc/self/exe", "cannot follow");
    const char *folder = dirname(program);
    static const char *const places[] = {"../share/labkit", ".."};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        AUTO_FREE char *place = text_format("%s/%s", folder, places[i]);
        if (io_exists(place, "common/lab.mk"))
            return files_resolve(place, "the kit");
    }
    errx(2, "there is no kit beside %s; say where it is with --kit DIR", folder);
}

/* False if the folder has no labs/ that can be read. */
static bool list_labs(struct names *labs, const char *root)
{
    AUTO_FREE char *folder = text_format("%s/labs", root);
    AUTO_NAMES entries = {0};
    if (!files_list(&entries, folder))
        return false;
    for (size_t i = 0; i < entries.count; i++) {
        AUTO_FREE char *lab = text_format("%s/%s", folder, entries.items[i]);
        if (io_exists(lab, "Makefile"))
            names_add(labs, "%s", entries.items[i]);
    }
    return true;
}

struct kit kit_open(const char *given)
{
    struct kit kit = {.root = given ? files_resolve(given, "--kit") : find_own_kit()};
    if (!io_exists(kit.root, "common/lab.mk") || !list_labs(&kit.labs, kit.root))
        errx(2, "%s is not a kit: it must hold common/lab.mk and labs/", kit.root);
    return kit;
}

void kit_free(struct kit *kit)
{
    free(kit->root);
    names_free(&kit->labs);
    free(kit->course_folder);
    names_free(&kit->own_labs);
    names_free(&kit->reweighted_labs);
    names_free(&kit->points);
}

static bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

/* A course file may lie at the top of this kit or another, whose labs are not the course's. */
void kit_use_course(struct kit *kit, const char *folder)
{
    AUTO_FREE char *common = text_format("%s/common", folder);
    if (kit->course_folder || (io_exists(common, "lab.mk") && !is_link(common)))
        return;
    kit->course_folder = text_format("%s", folder);
    if (!list_labs(&kit->own_labs, folder) && errno == EACCES)
        err(2, "cannot read %s/labs", folder);
    for (size_t i = 0; i < kit->own_labs.count; i++)
        if (!names_hold(&kit->labs, kit->own_labs.items[i]))
            names_add(&kit->labs, "%s", kit->own_labs.items[i]);
    names_sort(&kit->labs);
}

static void link_entry(const char *from, const char *to, const char *name)
{
    AUTO_FREE char *target = text_format("%s/%s", from, name);
    AUTO_FREE char *path = text_format("%s/%s", to, name);
    if (is_link(path) && files_are_same(path, target))
        return;
    if ((is_link(path) && unlink(path) != 0) || symlink(target, path) != 0)
        err(2, "cannot make %s a link to %s", path, target);
}

void kit_link_folder(const struct kit *kit, const char *folder)
{
    link_entry(kit->root, folder, "common");
    link_entry(kit->root, folder, "autograder");
}

/* The path from the course folder if the course supplies that file, or else NULL. */
static const char *in_course(const struct kit *kit, const char *path)
{
    if (!kit->course_folder)
        return NULL;
    const bool is_of_lab = pattern_lists("labs/* solutions/*", path);
    const char *name = is_of_lab ? strchr(path, '/') + 1 : "";
    AUTO_FREE char *lab = text_format("%.*s", (int)strcspn(name, "/"), name);
    if (names_hold(&kit->own_labs, lab))
        return path;
    if (pattern_lists("handouts/week-[0-9][0-9].md handouts/every-week.md", path))
        path += strlen("handouts/");
    else if (!names_hold(&kit->labs, lab) || !pattern_found(REPLACEABLE, path))
        return NULL;
    return io_exists(kit->course_folder, path) ? path : NULL;
}

bool kit_is_of_course(const struct kit *kit, const char *path)
{
    return in_course(kit, path) != NULL;
}

char *kit_locate(const struct kit *kit, const char *path)
{
    const char *own = in_course(kit, path);
    return text_format("%s/%s", own ? kit->course_folder : kit->root, own ? own : path);
}

void kit_need_lab(const struct kit *kit, const char *lab)
{
    if (names_hold(&kit->labs, lab))
        return;
    struct text known = {0};
    names_join(&known, &kit->labs, ", ");
    errx(2, "there is no lab \"%s\"; the kit has %s", lab, text_string(&known));
}

void kit_need_solutions(const struct kit *kit)
{
    AUTO_FREE char *path = text_format("%s/solutions", kit->root);
    if (access(path, R_OK | X_OK) != 0)
        err(2, "this needs the kit's solutions, so run it as their owner: %s", path);
}

bool kit_affects_score(const char *path)
{
    return !pattern_lists("*.md *.gp *.svg */example.c* */bench.c */bench.cu */once.cu */run.c",
                          path);
}

void kit_list_tree(struct names *paths, const struct kit *kit, const char *start)
{
    AUTO_NAMES of_kit = {0};
    AUTO_NAMES of_course = {0};
    io_list_tree(&of_kit, kit->root, start, FTS_LOGICAL);
    if (kit->course_folder && pattern_lists("labs labs/* solutions solutions/*", start))
        io_list_tree(&of_course, kit->course_folder, start, FTS_LOGICAL);
    for (size_t i = 0; i < of_kit.count; i++)
        if (!in_course(kit, of_kit.items[i]))
            names_add(paths, "%s", of_kit.items[i]);
    for (size_t i = 0; i < of_course.count; i++)
        if (in_course(kit, of_course.items[i]))
            names_add(paths, "%s", of_course.items[i]);
}

void kit_set_points(struct kit *kit, const char *lab, const char *contents)
{
    names_add(&kit->reweighted_labs, "%s", lab);
    names_add(&kit->points, "%s", contents);
}

/* If the path is labs/LAB/NAME, the index of the points last set for that lab; or else -1. */
static long find_points(const struct kit *kit, const char *path, const char *name)
{
    for (size_t i = kit->reweighted_labs.count; i-- > 0;) {
        AUTO_FREE char *wanted = text_format("labs/%s/%s", kit->reweighted_labs.items[i], name);
        if (strcmp(path, wanted) == 0)
            return (long)i;
    }
    return -1;
}

char *kit_points(const struct kit *kit, const char *lab)
{
    AUTO_FREE char *path = text_format("labs/%s/" TASK_POINTS_FILE, lab);
    if (!kit_holds(kit, path))
        return NULL;
    struct text contents = {0};
    kit_read(&contents, kit, path);
    return text_release(&contents);
}

bool kit_holds(const struct kit *kit, const char *path)
{
    AUTO_FREE char *whole = kit_locate(kit, path);
    return find_points(kit, path, TASK_POINTS_FILE) >= 0 || access(whole, F_OK) == 0;
}

void kit_read(struct text *contents, const struct kit *kit, const char *path)
{
    const long points = find_points(kit, path, TASK_POINTS_FILE);
    if (points >= 0) {
        text_add(contents, kit->points.items[points]);
        return;
    }
    AUTO_FREE char *whole = kit_locate(kit, path);
    if (kit->read_text && text_ends_with(path, ".md") && in_course(kit, path)) {
        AUTO_FREE char *words = kit->read_text(whole);
        text_add(contents, words);
        return;
    }
    AUTO_TEXT file = io_read(whole);
    text_add_bytes(contents, text_string(&file), file.length);
}

static void refuse_unless_plain(const struct kit *kit, const char *path)
{
    AUTO_FREE char *whole = kit_locate(kit, path);
    AUTO_FREE char *resolved = files_resolve(whole, "cannot ship");
    if (strcmp(whole, resolved) != 0 || files_is_within(path, "solutions"))
        errx(2,
             "will not ship %s: it is really %s, and students get only plain files from outside "
             "solutions/",
             path, resolved);
}

void kit_read_shipped(struct text *contents, const struct kit *kit, const char *path)
{
    if (find_points(kit, path, TASK_POINTS_FILE) < 0)
        refuse_unless_plain(kit, path);
    const long found = find_points(kit, path, "README.md");
    if (found < 0) {
        kit_read(contents, kit, path);
        return;
    }
    struct task_points points;
    AUTO_FREE char *error = task_points_parse(&points, kit->points.items[found]);
    if (error)
        errx(2, "%s", error);
    AUTO_TEXT markdown = {0};
    kit_read(&markdown, kit, path);
    lab_text_add(contents, text_string(&markdown), &points,
                 kit_total_points(kit, kit->reweighted_labs.items[found]));
}
