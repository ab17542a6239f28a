/* Reads gcc's -fdump-tree-gimple-lineno, in which a task's clauses are spelled out, its body is
 * indented, and each statement has a mark such as "[file.c:12:5] ". */
#include "firstprivate.h"

#include "lib/pattern.h"
#include "lib/subprocess.h"

#include <stdlib.h>
#include <string.h>

#define MARK "\\[([^][]*/)?([^][/]*:[0-9]+):[0-9]+( discrim [0-9]+)?\\] "
#define APART "[^A-Za-z0-9_]"

static bool has(const char *line, const char *before, const char *name, const char *after)
{
    char *expression = text_format("%s%s%s", before, name, after);
    const bool found = strstr(line, name) && pattern_found(expression, line);
    free(expression);
    return found;
}

/* With a space at each end, for the caller to free. */
static char *without_marks(const char *line)
{
    char *code = text_format(" %s ", line + strspn(line, " "));
    for (char *mark; (mark = pattern_group(MARK, code, 0)); free(mark)) {
        char *at = strstr(code, mark);
        memmove(at, at + strlen(mark), strlen(at + strlen(mark)) + 1);
    }
    return code;
}

/* The first line of the task's body that assigns to the variable, if none of them reads it. */
static const char *find_lost_assignment(char *const *task, const char *name)
{
    const char *assignment = NULL;
    bool is_read = false;
    for (char *const *line = task + 1; *line && !is_read && strspn(*line, " ") > strspn(*task, " ");
         line++) {
        if (!strstr(*line, name))
            continue;
        char *code = without_marks(*line);
        if (has(code, APART, name, APART)) {
            is_read =
                !has(code, "^ ", name, " = ") || has(code, " \\((.*" APART ")?", name, "[,)]");
            assignment = assignment ? assignment : *line;
        }
        free(code);
    }
    return is_read ? NULL : assignment;
}

static void judge_task(struct text *said, char *const *task)
{
    static const char clause[] = "firstprivate(";
    for (const char *at = *task; (at = strstr(at, clause));) {
        at += strlen(clause);
        char *name = text_format("%.*s", (int)strcspn(at, ")"), at);
        const bool is_plain = pattern_found("^[A-Za-z0-9_]+$", name);
        const char *line = is_plain && !has(*task, "lastprivate\\(", name, "\\)")
                               ? find_lost_assignment(task, name)
                               : NULL;
        char *place = line ? pattern_group(MARK, line, 2) : NULL;
        if (place)
            text_printf(
                said,
                "%s: warning: this task changes only its own copy of '%s'\n  A local "
                "variable is firstprivate in a task. To pass a value back, say shared(%s).\n",
                place, name, name);
        free(place);
        free(name);
    }
}

enum build_status firstprivate_warn(const struct compiled *compiled, struct text *said)
{
    const struct names *needed = &compiled->symbols->needed;
    if (!names_hold(needed, "GOMP_task") && !names_hold(needed, "GOMP_taskloop") &&
        !names_hold(needed, "GOMP_taskloop_ull"))
        return BUILD_DONE;
    struct names command = {0};
    names_add_all(&command, compiled->command);
    names_split(&command, "-w -fdump-tree-gimple-lineno=stdout", " ");
    struct text dump = {0};
    const bool failed = subprocess_run(command.items, &dump, said) != 0;
    struct names lines = {0};
    names_split(&lines, text_string(&dump), "\n");
    for (char **line = lines.items; line && *line; line++)
        if (strstr(*line, "#pragma omp task ") || strstr(*line, "#pragma omp taskloop "))
            judge_task(said, line);
    names_free(&lines);
    text_free(&dump);
    names_free(&command);
    return failed ? BUILD_BROKEN : BUILD_DONE;
}
