/* One student's marks for one lab, on the terminal. */
#include "explain.h"

#include "terminal.h"

#include <string.h>

#define INDENT "        "

enum {
    CAUSE_LINES = 200,
    OUTPUT_LINES = 12,
    MAX_NAME_WIDTH = 40
};

static void print_score(const struct work *work)
{
    const struct student_grade *entry = work->entry;
    AUTO_TEXT line = {0};
    text_add(&line, entry->student);
    if (*entry->name)
        text_printf(&line, " (%s)", entry->name);
    text_printf(&line, ", %s: ", work->lab->lab);
    if (entry->grade.graded)
        number_add(&line, entry->grade.score);
    else
        text_printf(&line, "no score: %s", entry->grade.status);
    terminal_print(stdout, "%s%s\n", line.bytes, entry->grade.graded ? " of 100" : "");
    for (size_t i = 0; i < entry->grade.explanation.count; i++)
        terminal_print(stdout, "  %s\n", entry->grade.explanation.items[i]);
}

static void print_decisions(const struct work *work)
{
    AUTO_NAMES decisions = work_decisions(work);
    if (decisions.count > 0)
        terminal_print(stdout, "\nDecisions, in %s:\n", work->grades->decisions.path);
    for (size_t i = 0; i < decisions.count; i++)
        terminal_print(stdout, "  %s\n", decisions.items[i]);
    const char *problem = json_get_text(work->record, "problem");
    if (*problem && (work->entry->grade.graded || work->entry->grade.excused))
        terminal_print(stdout, "  Set aside by this: %s\n", problem);
}

static void print_hand_in(const struct work *work)
{
    AUTO_TEXT lines = {0};
    if (work->entry->off_roster)
        text_add(&lines, "  Not on the roster.\n");
    AUTO_NAMES files = json_get_names(work->record, "files");
    for (size_t i = 0; i < files.count; i++)
        text_printf(&lines, "%s%s%s", i == 0 ? "  Files taken: " : ", ", files.items[i],
                    i + 1 == files.count ? "\n" : "");
    AUTO_NAMES notes = json_get_names(work->record, "notes");
    for (size_t i = 0; i < notes.count; i++)
        text_printf(&lines, "  Note: %s\n", notes.items[i]);
    for (size_t i = 0; i < work->entry->grade.warnings.count; i++)
        text_printf(&lines, "  Needs a look: %s\n", work->entry->grade.warnings.items[i]);
    if (work->entry->version > 1)
        text_printf(&lines, "  Version %ld of the hand-in.\n", work->entry->version);
    AUTO_NAMES documents = json_get_names(work->record, "documents");
    for (size_t i = 0; i < documents.count; i++)
        text_printf(&lines, "  Document: %s/%s\n", work->grades->out, documents.items[i]);
    if (work_folder(work))
        text_printf(&lines, "  Kept in: %s/%s\n", work->grades->out, work_folder(work));
    if (json_object_get(work->record, "graded_at"))
        text_printf(&lines, "  Run at %s; isolation: %s\n",
                    json_get_text(work->record, "graded_at"),
                    json_get_text(work->record, "isolation"));
    const json_t *toolchain = json_object_get(json_object_get(work->record, "run"), "toolchain");
    if (toolchain)
        text_printf(&lines, "  Compiler: %s\n", json_get_text(toolchain, "compiler"));
    if (lines.length > 0)
        terminal_print(stdout, "\nHand-in:\n%s", lines.bytes);
}

static void print_test(const json_t *test, int width)
{
    const bool passed = json_text_is(test, "outcome", "passed");
    const bool failed = json_text_is(test, "outcome", "failed");
    AUTO_FREE char *points = passed || failed ? text_format("%ld/%ld", work_earned(test),
                                                            json_get_number(test, "points"))
                                              : text_format("not run");
    terminal_print(stdout, "  %-4s  %-*s %7s  %s\n",
                   passed   ? "ok"
                   : failed ? "FAIL"
                            : "--",
                   width, json_get_text(test, "name"), points, json_get_text(test, "description"));
    if (passed)
        return;
    AUTO_TEXT cause = {0};
    work_add_cause(&cause, test);
    if (failed) {
        text_add(&cause, "To replay it, add: ");
        run_add_replay(&cause, test);
    }
    if (!json_object_get(test, "same_cause_as"))
        terminal_print_lines(INDENT "| ", json_get_text(test, "output"), OUTPUT_LINES);
    terminal_print_lines(INDENT, text_string(&cause), CAUSE_LINES);
}

static void print_tests(const json_t *run, const char *heading)
{
    size_t width = 0;
    EACH_TEST (test, run) {
        const size_t length = strnlen(json_get_text(test, "name"), MAX_NAME_WIDTH);
        width = length > width ? length : width;
    }
    if (json_object_get(run, "tests"))
        printf("\n%s:\n", heading);
    EACH_TEST (test, run) {
        if (!work_not_started(test))
            print_test(test, (int)width);
        else if (work_is_first_of_task(run, test))
            printf("  --    task %ld  not started\n", json_get_number(test, "task"));
    }
}

static void print_block(const char *heading, const char *text)
{
    if (*text)
        printf("\n%s:\n", heading);
    terminal_print_lines("  ", text, CAUSE_LINES);
}

/* Today's policy and decisions may not be those of the time, so only the points are given. */
static void print_earlier_result(const struct work *work, const json_t *earlier)
{
    AUTO_TEXT line = {0};
    const json_t *hidden = json_object_get(earlier, suite_member(SUITE_HIDDEN));
    if (*json_get_text(earlier, "problem"))
        text_add(&line, json_get_text(earlier, "problem"));
    else
        text_printf(&line, "tests %ld", json_get_number(json_object_get(earlier, "run"), "score"));
    if (hidden && !*json_get_text(earlier, "problem"))
        text_printf(&line, ", hidden tests %ld", json_get_number(hidden, "score"));
    const char *sources = json_get_text(earlier, "handin");
    if (*sources && json_text_is(work->record, "handin", sources))
        text_add(&line, "; the same sources");
    else if (*json_get_text(earlier, "folder"))
        text_printf(&line, "; other sources, in %s", json_get_text(earlier, "folder"));
    terminal_print(stdout, "  %s: %s\n", json_get_text(earlier, "graded_at"), line.bytes);
}

static void print_earlier(const struct work *work)
{
    for (int number = 1;; number++) {
        json_auto_t *earlier =
            store_read_earlier(work->grades->out, work->lab->lab, work->entry->student, number);
        if (!earlier)
            return;
        if (number == 1)
            puts("\nEarlier results:");
        print_earlier_result(work, earlier);
    }
}

void explain_marks(const struct work *work)
{
    print_score(work);
    print_decisions(work);
    print_hand_in(work);
    print_tests(work_run(work, SUITE_SHIPPED), "Tests");
    print_block("Compiler warnings",
                json_get_text(json_object_get(work->record, "run"), "warnings"));
    print_tests(work_run(work, SUITE_HIDDEN), "Hidden tests (for staff only)");
    print_block("What make printed (for staff only)", json_get_text(work->record, "log"));
    print_block("The benchmark failed", work_benchmark_log(work));
    print_earlier(work);
}
