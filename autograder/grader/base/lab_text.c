/* A lab's text, under the points that the course gives its tasks. */
#include "lab_text.h"

#include "lib/pattern.h"

#include <string.h>

static void add_note(struct text *text, const struct task_points *points, long total)
{
    text_printf(text, "**In this course, the tests of this lab are worth %ld point%s.**", total,
                text_plural(total));
    for (long task = 1; task <= MAX_TASK; task++) {
        const long value = points->of_task[task];
        if (value == TASK_DROPPED)
            text_printf(text, "\nTask %ld is dropped.", task);
        else if (value != TASK_AS_DECLARED)
            text_printf(text, "\nTask %ld has %ld point%s.", task, value, text_plural(value));
    }
    text_add(text, "\n`make list` gives the points of each test.\n");
}

/* Adds the line, which is changed if it is the heading of a task that the course has changed. */
static void add_line(struct text *text, const char *line, const struct task_points *points)
{
    AUTO_FREE char *number = pattern_group("^#+ +[Tt]ask +([0-9]+)", line, 1);
    long task;
    if (!number || !text_to_number(number, 1, MAX_TASK, &task) ||
        points->of_task[task] == TASK_AS_DECLARED) {
        text_printf(text, "%s\n", line);
        return;
    }
    AUTO_FREE char *title = pattern_group("^(.*[^ ]) *\\([0-9]+ (point|mark)s?\\)[ \r]*$", line, 1);
    const long value = points->of_task[task];
    text_add(text, title ? title : line);
    if (value == TASK_DROPPED)
        text_add(text, " (dropped)\n\n"
                       "**This task is dropped.** It earns no points, and `make test` does not run "
                       "its tests.\nIts text is kept in case another task or a question refers to "
                       "it.\n");
    else
        text_printf(text, " (%ld point%s)\n", value, text_plural(value));
}

void lab_text_add(struct text *text, const char *markdown, const struct task_points *points,
                  long total)
{
    const char *at = markdown;
    if (text_starts_with(at, "# ")) {
        const size_t length = strcspn(at, "\n");
        text_printf(text, "%.*s\n\n", (int)length, at);
        at += length + strspn(at + length, "\n");
    }
    add_note(text, points, total);
    text_add(text, "\n");
    for (bool in_code = false; *at;) {
        const size_t length = strcspn(at, "\n");
        AUTO_FREE char *line = text_format("%.*s", (int)length, at);
        in_code ^= text_starts_with(line, "```") || text_starts_with(line, "~~~");
        if (in_code)
            text_printf(text, "%s\n", line);
        else
            add_line(text, line, points);
        at += length + (at[length] == '\n');
    }
}
