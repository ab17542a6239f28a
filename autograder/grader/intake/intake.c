/* Picks a lab's files out of one student's hand-in. */
#include "intake.h"

#include "grader/input/encoding.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ANSWERS "answers.md"

enum {
    LARGEST_SOURCE = 1 << 20,
    UUID_LENGTH = 36,
    MOST_PLOTS = 40
};

/* A whole week's folder is a fair hand-in. These parts of it never hold this lab's work. */
static bool passes_over(const void *context, const char *folder)
{
    const struct plan *plan = context;
    static const char *const names[] = {"build", "autograder", "common", "__MACOSX"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(folder, names[i]) == 0)
            return true;
    return (folder[0] == '.' && strcmp(folder, "..") != 0) ||
           (strcmp(folder, plan->lab) != 0 && names_hold(&plan->kit->labs, folder));
}

static bool is_in(const char *path, const char *folder)
{
    const char *name = basename(path);
    const size_t length = strlen(folder);
    const char *start = name - 1 - length;
    return (size_t)(name - path) > length && strncmp(start, folder, length) == 0 &&
           (start == path || start[-1] == '/');
}

/* What platforms and browsers add to a name that they have seen before: -2, -UUID, " (2)". */
static size_t repeat_mark_length(const char *at)
{
    if (*at == '-' && strspn(at + 1, "0123456789abcdef-") == UUID_LENGTH)
        return 1 + UUID_LENGTH;
    const size_t opening = *at == '-' || *at == '(' ? 1 : text_starts_with(at, " (") ? 2 : 0;
    const size_t digits = opening > 0 ? strspn(at + opening, "0123456789") : 0;
    if (digits == 0 || (*at != '-' && at[opening + digits] != ')'))
        return 0;
    return opening + digits + (*at != '-');
}

/* Whether the file is that one, but for letter case, repeat marks and an editor's .txt. */
static bool resembles(const char *path, const char *wanted)
{
    const char *name = basename(path);
    const size_t stem = strcspn(wanted, ".");
    if (is_in(path, "tests") || strncasecmp(name, wanted, stem) != 0)
        return false;
    name += stem;
    while (repeat_mark_length(name) > 0)
        name += repeat_mark_length(name);
    const size_t ending = strlen(wanted + stem);
    return strncasecmp(name, wanted + stem, ending) == 0 &&
           (name[ending] == '\0' || strcasecmp(name + ending, ".txt") == 0);
}

/* In a lab that has both task.c and task-2.c, the second is no repeat of the first. */
static bool stands_for(const struct plan *plan, const char *path, const char *wanted)
{
    if (!resembles(path, wanted))
        return false;
    char *folder = text_format("labs/%s/", plan->lab);
    bool has_closer = false;
    for (size_t i = 0; i < plan->manifest.shipped.count; i++) {
        const char *shipped = plan->manifest.shipped.items[i];
        has_closer |= text_starts_with(shipped, folder) &&
                      strlen(shipped) > strlen(folder) + strlen(wanted) &&
                      resembles(path, shipped + strlen(folder));
    }
    free(folder);
    return !has_closer;
}

static bool is_plot(const char *path)
{
    return isalnum((unsigned char)*basename(path)) && strlen(basename(path)) < 100 &&
           (text_ends_with(path, ".svg") || (is_in(path, "plots") && text_ends_with(path, ".csv")));
}

/* The path from the kit's root of the supplied file that this would be, or NULL. To free. */
static char *supplied_as(const struct plan *plan, const char *path)
{
    char *shipped = text_format("labs/%s/%s%s", plan->lab, is_in(path, "tests") ? "tests/" : "",
                                basename(path));
    if (plan_decides_score(shipped) && names_hold(&plan->manifest.shipped, shipped) &&
        (is_in(path, "tests") || !names_hold(&plan->manifest.student_files, basename(path))))
        return shipped;
    free(shipped);
    return NULL;
}

static bool wants(const void *context, const char *path)
{
    const struct plan *plan = context;
    char *supplied = supplied_as(plan, path);
    bool wanted = supplied || is_plot(path) || resembles(path, ANSWERS);
    free(supplied);
    for (size_t i = 0; i < plan->manifest.student_files.count; i++)
        wanted |= resembles(path, plan->manifest.student_files.items[i]);
    return wanted;
}

static void keep(struct intake *intake, const char *folder, const char *name,
                 const struct text *contents, bool is_source)
{
    struct taken taken = {text_format("%s%s", folder, name), {0}, is_source};
    text_add_bytes(&taken.contents, text_string(contents), contents->length);
    intake->taken = resize_array(intake->taken, intake->count + 1, sizeof taken);
    intake->taken[intake->count++] = taken;
}

static bool is_same_text(const struct text *raw, const struct text *clean)
{
    struct text other = {0};
    encoding_add_source(&other, raw);
    const bool same = other.length == clean->length &&
                      memcmp(text_string(&other), text_string(clean), other.length) == 0;
    text_free(&other);
    return same;
}

static bool are_beside(const char *path, const char *other)
{
    const size_t length = (size_t)(basename(path) - path);
    return strncmp(path, other, length) == 0 && basename(other) == other + length;
}

/* Every lab has an answers.md, so one that lies beside this lab's sources outweighs the rest. */
static bool has_own_answers(const struct intake *intake, const struct gathering *gathering)
{
    for (size_t i = 0; i < gathering->count; i++)
        if (resembles(gathering->found[i].path, ANSWERS) &&
            are_beside(gathering->found[i].path, intake->sources.items[0]))
            return true;
    return false;
}

static void take_chosen(struct intake *intake, const struct found *chosen, const char *name,
                        bool is_source)
{
    struct text clean = {0};
    const char *converted = encoding_add_source(&clean, &chosen->contents);
    keep(intake, "", name, &clean, is_source);
    if (is_source)
        names_add(&intake->sources, "%s", chosen->path);
    if (strcmp(basename(chosen->path), name) != 0)
        names_add(&intake->notes, "%s was taken as %s", chosen->path, name);
    if (converted) {
        keep(intake, "original/", name, &chosen->contents, false);
        names_add(&intake->notes, "%s was converted from %s; the original is kept", name,
                  converted);
    }
    text_free(&clean);
}

static void take_file(struct intake *intake, const struct plan *plan,
                      const struct gathering *gathering, const char *name, bool is_source)
{
    const bool only_beside = !is_source && has_own_answers(intake, gathering);
    const struct found *chosen = NULL;
    struct text clean = {0};
    struct text problem = {0};
    for (const struct found *found = gathering->found;
         found < gathering->found + gathering->count && problem.length == 0; found++) {
        if (!stands_for(plan, found->path, name) ||
            (only_beside && !are_beside(found->path, intake->sources.items[0])))
            continue;
        if (found->too_large || found->contents.length > LARGEST_SOURCE)
            text_printf(&problem, "unreadable: %s: larger than 1 MiB", found->path);
        else if (!chosen)
            encoding_add_source(&clean, &(chosen = found)->contents);
        else if (!is_same_text(&found->contents, &clean))
            text_printf(&problem, "ambiguous: %s and %s differ; remove one", chosen->path,
                        found->path);
    }

    if (problem.length > 0 && !is_source)
        names_add(&intake->notes, "%s was not taken: %s", name, problem.bytes);
    else if (problem.length > 0)
        text_add(&intake->problem, intake->problem.length == 0 ? problem.bytes : "");
    else if (chosen)
        take_chosen(intake, chosen, name, is_source);
    text_free(&problem);
    text_free(&clean);
}

static void take_plots(struct intake *intake, const struct gathering *gathering)
{
    struct names taken = {0};
    for (const struct found *found = gathering->found; found < gathering->found + gathering->count;
         found++) {
        const char *name = basename(found->path);
        if (is_plot(found->path) && !found->too_large && taken.count < MOST_PLOTS &&
            !names_hold(&taken, name)) {
            names_add(&taken, "%s", name);
            keep(intake, "plots/", name, &found->contents, false);
        }
    }
    names_free(&taken);
}

/* A week's folder has a Makefile of its own, so only those beside the sources are compared. */
static void note_edits(struct intake *intake, const struct plan *plan,
                       const struct gathering *gathering)
{
    const char *source = intake->sources.items[0];
    const size_t folder = (size_t)(basename(source) - source);
    struct names edited = {0};
    for (const struct found *found = gathering->found; found < gathering->found + gathering->count;
         found++) {
        char *supplied = supplied_as(plan, found->path);
        const char *name = supplied ? supplied + strlen("labs//") + strlen(plan->lab) : NULL;
        if (name && strncmp(found->path, source, folder) == 0 &&
            strcmp(found->path + folder, name) == 0) {
            struct text ours = {0};
            kit_read_shipped(&ours, plan->kit, supplied);
            if (!is_same_text(&found->contents, &ours) && !names_hold(&edited, name))
                names_add(&edited, "%s", name);
            text_free(&ours);
        }
        free(supplied);
    }
    struct text list = {0};
    names_join(&list, &edited, ", ");
    if (edited.count > 0)
        names_add(&intake->notes,
                  "the kit's own %s took the place of the hand-in's, which differ%s", list.bytes,
                  edited.count == 1 ? "s" : "");
    text_free(&list);
    names_free(&edited);
}

static void note_search(struct intake *intake, const struct plan *plan,
                        const struct gathering *gathering)
{
    for (size_t i = 0; i < gathering->opened.count; i++) {
        char *inside = text_format("%s/", gathering->opened.items[i]);
        bool used = false;
        for (size_t k = 0; k < intake->sources.count; k++)
            used |= text_starts_with(intake->sources.items[k], inside);
        /* One archive round the files is the usual way to hand in, and no repair. */
        for (size_t k = 0; k < i && used; k++) {
            if (text_starts_with(inside, gathering->opened.items[k]) &&
                inside[strlen(gathering->opened.items[k])] == '/') {
                names_add(&intake->notes, "%s, an archive within an archive, was unpacked",
                          gathering->opened.items[i]);
                break;
            }
        }
        free(inside);
    }
    struct text left_out = {0};
    for (size_t i = 0; i < gathering->passed_over.count; i++)
        if (!names_hold(&plan->kit->labs, gathering->passed_over.items[i]))
            text_printf(&left_out, "%s%s/", left_out.length > 0 ? ", " : "",
                        gathering->passed_over.items[i]);
    if (left_out.length > 0)
        names_add(&intake->notes, "left out: %s", left_out.bytes);
    text_free(&left_out);
    for (size_t i = 0; i < gathering->not_plain.count; i++)
        names_add(&intake->notes, "%s is not a plain file, and was left out",
                  gathering->not_plain.items[i]);
}

/* A file may be lacking only because of the damage, or the wrong --lab, so neither is a zero. */
static void judge_whole(struct intake *intake, const struct plan *plan,
                        const struct gathering *gathering, bool is_loose_file)
{
    const struct names *wanted = &plan->manifest.student_files;
    if (gathering->damage.length > 0 && intake->sources.count < wanted->count) {
        text_printf(&intake->problem, "unreadable: %s", gathering->damage.bytes);
    } else if (intake->sources.count == 0) {
        text_add(&intake->problem, is_loose_file ? "not a folder or an archive, and none of "
                                                 : "no hand-in: the folder holds none of ");
        names_join(&intake->problem, wanted, " ");
    } else if (gathering->damage.length > 0) {
        names_add(&intake->notes, "every source was found, but this could not be read: %s",
                  gathering->damage.bytes);
    }
}

struct intake intake_take(const struct plan *plan, const struct part *parts, size_t count)
{
    struct gathering gathering = {.passes_over = passes_over, .wants = wants, .context = plan};
    for (size_t i = 0; i < count; i++)
        gather_part(&gathering, &parts[i]);

    struct intake intake = {0};
    if (gathering.excess.length > 0)
        text_printf(&intake.problem, "too large: %s", gathering.excess.bytes);
    for (size_t i = 0; i < plan->manifest.student_files.count && gathering.excess.length == 0; i++)
        take_file(&intake, plan, &gathering, plan->manifest.student_files.items[i], true);
    if (intake.problem.length == 0)
        judge_whole(&intake, plan, &gathering,
                    count == 1 && *parts[0].name && !strchr(parts[0].name, '/') &&
                        gathering.opened.count == 0);
    if (intake.problem.length == 0) {
        take_file(&intake, plan, &gathering, ANSWERS, false);
        take_plots(&intake, &gathering);
        note_edits(&intake, plan, &gathering);
    }
    note_search(&intake, plan, &gathering);
    gather_free(&gathering);
    return intake;
}

void intake_free(struct intake *intake)
{
    for (size_t i = 0; i < intake->count; i++) {
        free(intake->taken[i].name);
        text_free(&intake->taken[i].contents);
    }
    free(intake->taken);
    names_free(&intake->sources);
    names_free(&intake->notes);
    text_free(&intake->problem);
}
