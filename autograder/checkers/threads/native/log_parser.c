/* Reads the log of Helgrind or DRD. An error is judged by its kind and its stack, since both tools
 * also report right code: a race counts only if the student's code made one of the accesses, and
 * not the C library on its behalf, as printf does under a lock that the tools cannot see. */
#include "log_parser.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FAULTS = 2
};

/* A line that heads a stack, and the first line of the student's in that stack. */
struct access {
    const char *heading;
    struct place place; /* Line 0 if there is none. */
    bool direct;        /* No library code lies between that line and the access. */
};

static const char *const race_headings[] = {"Possible data race during", "Conflicting load",
                                            "Conflicting store"};

/* Misuse is named by Helgrind's wording, then DRD's. */
static const char *const misuses[] = {"unlocked a not-locked lock", "unlocked lock at",
                                      "unlocked an invalid lock",   "Exiting thread still holds",
                                      "destroy of a locked mutex",  "re-lock a non-recursive",
                                      "Mutex not locked",           "Destroying locked mutex",
                                      "Recursive locking",          "Mutex still locked"};

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool line_holds(const char *line, const char *words)
{
    return memmem(line, strcspn(line, "\n"), words, strlen(words)) != NULL;
}

static const char *find_line(const char *lines, const char *words)
{
    const char *line = strstr(lines, words);
    while (line && line > lines && line[-1] != '\n')
        line--;
    return line;
}

static const char *find_any_line(const char *lines, const char *const *choices, size_t count)
{
    const char *found = NULL;
    for (size_t i = 0; i < count && !found; i++)
        found = find_line(lines, choices[i]);
    return found;
}

/* A frame reads "   at 0x401234: function (PATH:LINE)". */
static struct access read_access(const char *heading)
{
    if (!heading)
        return (struct access){0};
    struct access access = {.heading = heading, .direct = true};
    const char *line = next_line(heading);
    if (text_starts_with(line, "Locks held"))
        line = next_line(line);
    for (; line_holds(line, " at 0x") || line_holds(line, " by 0x"); line = next_line(line)) {
        const char *path = line + strcspn(line, "(\n");
        path += *path == '(';
        access.place = place_parse(path, strcspn(path, "\n"));
        if (place_is_students(&access.place))
            return access;
        free(access.place.path);
        const bool copies = line_holds(line, ": mem") || line_holds(line, ": str") ||
                            line_holds(line, "vg_replace_strmem");
        access.direct &= copies;
    }
    return (struct access){.heading = heading};
}

static void add_place(struct finding *found, const char *before, const struct place *place)
{
    text_add(&found->text, before);
    place_add_line(&found->text, place);
    finding_add_site(found, place);
}

static void add_access(struct finding *found, const char *who, const struct access *access)
{
    const bool writes =
        line_holds(access->heading, "write") || line_holds(access->heading, "store");
    text_add(&found->text, who);
    add_place(found, writes ? " writes at " : " reads  at ", &access->place);
}

/* DRD keeps no stack for the earlier access, only for the two calls that it lies between. */
static void add_segment(struct finding *found, const char *error)
{
    struct access start = read_access(find_line(error, "Other segment start"));
    struct access end = read_access(find_line(error, "Other segment end"));
    if (start.place.line > 0)
        add_place(found, "  another used it after  ", &start.place);
    if (end.place.line > 0)
        add_place(found,
                  start.place.line > 0 ? "              and before " : "  another used it before ",
                  &end.place);
    if (start.place.line == 0 && end.place.line == 0)
        text_add(&found->text,
                 "  another used it earlier; the report does not say at which line\n");
    free(start.place.path);
    free(end.place.path);
}

static bool uses_atomics(const struct place *place)
{
    struct text source = {0};
    text_add_file(&source, place->path);
    const char *code = text_string(&source);
    const bool found =
        strstr(code, "atomic_") || strstr(code, "_Atomic") || strstr(code, "__sync_");
    text_free(&source);
    return found;
}

static void add_race(struct parsed_log *parsed, struct finding *found, const char *error,
                     const char *heading)
{
    struct access later = read_access(heading);
    struct access earlier = read_access(find_line(error, "This conflicts with"));
    if (later.direct || earlier.direct) {
        const struct access *first = later.direct ? &later : &earlier;
        found->kind = FINDING_RACE;
        text_add(&found->text, "a data race: nothing orders these two accesses.\n");
        add_access(found, "  one thread", first);
        if (later.direct && earlier.direct)
            add_access(found, "  another   ", &earlier);
        else
            add_segment(found, error);
        parsed->near_atomics |= uses_atomics(&first->place);
    }
    free(later.place.path);
    free(earlier.place.path);
}

static void add_misuse(struct finding *found, const char *heading)
{
    struct access call = read_access(heading);
    found->kind = FINDING_MISUSE;
    text_printf(&found->text, "a misused lock: %.*s\n", (int)strcspn(heading, "\n"), heading);
    if (call.place.line > 0)
        add_place(found, "  at ", &call.place);
    free(call.place.path);
}

static void add_lock_order(struct finding *found, const char *error)
{
    struct access first = read_access(find_line(error, "Observed (incorrect) order"));
    struct access second = read_access(find_line(error, "followed by a later acquisition"));
    found->kind = FINDING_DEADLOCK;
    text_add(&found->text, "locks taken in an order that can deadlock, though this run did not.\n");
    if (first.place.line > 0 && second.place.line > 0) {
        add_place(found, "  one thread locks at ", &first.place);
        add_place(found, "    and then locks at ", &second.place);
        text_add(&found->text,
                 "  where others took the same locks in an order that closes a circle\n");
    }
    free(first.place.path);
    free(second.place.path);
}

/* Returns whether the error counts, and has not been told already. */
static bool read_error(struct parsed_log *parsed, const char *tool, const char *error)
{
    struct finding fault = {0};
    const char *race = find_any_line(error, race_headings, sizeof race_headings / sizeof(char *));
    const char *misuse = find_any_line(error, misuses, sizeof misuses / sizeof(char *));
    const char *order = find_line(error, ": lock order");
    if (race)
        add_race(parsed, &fault, error, race);
    else if (misuse)
        add_misuse(&fault, misuse);
    else if (order)
        add_lock_order(&fault, error);

    struct finding *all = &parsed->finding;
    const bool is_new =
        fault.kind != FINDING_NONE && !strstr(text_string(&all->text), fault.text.bytes);
    if (is_new) {
        all->kind = all->kind == FINDING_NONE ? fault.kind : all->kind;
        for (size_t i = 0; i < fault.sites.count; i++)
            if (!names_hold(&all->sites, fault.sites.items[i]))
                names_add(&all->sites, "%s", fault.sites.items[i]);
        text_printf(&all->text, "%s found %s", tool, fault.text.bytes);
        /* Before the heading, Helgrind says where each thread and lock was made. */
        text_add(&parsed->report, race ? race : misuse ? misuse : order);
    }
    finding_free(&fault);
    return is_new;
}

/* A frame of the student's keeps its file's name, and loses the build folder. */
static void shorten_paths(struct text *report)
{
    char *whole = text_release(report);
    for (const char *line = whole; *line; line = next_line(line)) {
        const size_t length = (size_t)(next_line(line) - line);
        const char *bracket = line_holds(line, " 0x") ? memchr(line, '(', length) : NULL;
        const char *slash = memrchr(line, '/', length);
        if (bracket && slash && slash > bracket) {
            text_add_bytes(report, line, (size_t)(bracket + 1 - line));
            text_add_bytes(report, slash + 1, (size_t)(line + length - slash - 1));
        } else {
            text_add_bytes(report, line, length);
        }
    }
    free(whole);
}

struct parsed_log log_parse(const char *tool, const char *log)
{
    struct parsed_log parsed = {.complete = strstr(log, "ERROR SUMMARY:") != NULL};
    struct text error = {0};
    int faults = 0;
    for (const char *line = log; *line && faults < MAX_FAULTS; line = next_line(line)) {
        /* Each line starts with "==PID== ". */
        const char *words = line + strspn(line, "=0123456789");
        words += *words == ' ';
        if (text_starts_with(words, ERROR_BEGINS))
            text_free(&error);
        else if (text_starts_with(words, ERROR_ENDS))
            faults += read_error(&parsed, tool, text_string(&error));
        else
            text_add_bytes(&error, words, (size_t)(next_line(words) - words));
    }
    text_free(&error);
    shorten_paths(&parsed.report);
    return parsed;
}
