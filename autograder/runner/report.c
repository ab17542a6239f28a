/* What `make test` prints. */
#include "report.h"

#include "builds.h"
#include "pictures.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INDENT "      "

enum {
    OUTPUT_LINES_AT_EACH_END = 6,
    BAR_WIDTH = 20
};

struct score score_of(const struct catalog *catalog, const struct outcome *const *outcomes)
{
    struct score score = {0};
    for (size_t i = 0; i < catalog->count; i++) {
        const long points = catalog->tests[i].extra ? 0 : catalog->tests[i].points;
        score.possible += points;
        score.earned += outcomes[i]->status == STATUS_PASSED ? points : 0;
        score.not_run += outcomes[i]->status == STATUS_NOT_RUN ? points : 0;
    }
    return score;
}

/* A test's own check may say the same of different functions, so it speaks only for its task.
 * So does a test that is not shown. */
size_t first_with_same_cause(const struct catalog *catalog, const struct outcome *const *outcomes,
                             size_t index)
{
    const struct finding *cause = &outcomes[index]->cause;
    size_t first = 0;
    const bool is_own_cause = cause->kind == FINDING_CHECK;
    while (((is_own_cause || outcomes[first]->not_started) &&
            catalog->tests[first].task != catalog->tests[index].task) ||
           !finding_same_cause(&outcomes[first]->cause, cause))
        first++;
    return first;
}

static bool wants_colour(void)
{
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refused && *refused) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_headline(const struct catalog *catalog, const struct test *test,
                           enum status status)
{
    static const char *const words[] = {"ok", "FAIL", "--"};
    static const char *const colours[] = {"\033[32m", "\033[1;31m", "\033[33m"};
    int width = 0;
    for (size_t i = 0; i < catalog->count; i++)
        if ((int)strlen(catalog->tests[i].name) > width)
            width = (int)strlen(catalog->tests[i].name);

    char points[48] = "-";
    if (status == STATUS_NOT_RUN)
        snprintf(points, sizeof points, "not run");
    else if (test->points > 0 && !test->extra)
        snprintf(points, sizeof points, "%ld/%ld", status == STATUS_PASSED ? test->points : 0,
                 test->points);
    const bool colour = wants_colour();
    printf("%s%-4s%s  %-*s %7s  %s\n", colour ? colours[status] : "", words[status],
           colour ? "\033[0m" : "", width, test->name, points, test->description);
}

/* Adds " NAME=value" as a shell would need it typed, unless the variable has its usual value. */
static void add_variable(struct text *text, const char *name, const char *usual)
{
    const char *value = getenv(name);
    if (!value || !*value || strcmp(value, usual) == 0)
        return;
    text_printf(text, " %s=", name);
    text_add_shell_word(text, value);
}

static void add_command(struct text *text, const char *label, const char *target,
                        const struct test *test, const struct outcome *outcome)
{
    struct text line = {0};
    text_printf(&line, "%s: make %s ONLY=%s", label, target, test->name);
    if (outcome->seed != NO_SEED)
        text_printf(&line, " SEED=%ld", outcome->seed);
    add_variable(&line, "FROM", ".");
    add_variable(&line, "CC", "cc");
    text_add_printable(text, line.bytes, line.length);
    text_free(&line);
}

static void add_output(struct text *text, const char *output, bool whole)
{
    size_t count = 0;
    for (const char *at = output; *at; at++)
        count += *at == '\n' || at[1] == '\0';
    if (whole || count <= (size_t)2 * OUTPUT_LINES_AT_EACH_END + 1) {
        text_add_lines(text, INDENT "| ", output, SIZE_MAX);
        return;
    }
    const char *line = output;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strcspn(line, "\n");
        char *copy = text_format("%.*s\n", (int)length, line);
        if (i < OUTPUT_LINES_AT_EACH_END || i >= count - OUTPUT_LINES_AT_EACH_END)
            text_add_lines(text, INDENT "| ", copy, 1);
        else if (i == OUTPUT_LINES_AT_EACH_END)
            text_add(text, INDENT "| [the replay shows more]\n");
        free(copy);
        line += length + (line[length] == '\n');
    }
}

static void add_explanation(struct text *text, const struct options *options,
                            const struct test *test, const struct outcome *outcome)
{
    if (outcome->output.length > 0) {
        text_add(text, options->checker ? "" : INDENT "It printed:\n");
        add_output(text, outcome->output.bytes, options->only || options->checker);
        text_add(text, outcome->status == STATUS_PASSED ? "" : "\n");
    }
    if (outcome->trying.length > 0) {
        struct finding trying = {0};
        text_printf(&trying.text, "While %s:", outcome->trying.bytes);
        finding_render(text, &trying, INDENT);
        finding_free(&trying);
    }
    finding_render(text, &outcome->cause, INDENT);
    if (outcome->status == STATUS_FAILED) {
        text_add(text, INDENT);
        add_command(text, "Replay", options->target, test, outcome);
        if (pictures_can_draw(options, test, outcome))
            add_command(text, "\n" INDENT "Picture", "trace", test, outcome);
        text_add(text, "\n");
    }
}

void report_not_started(const struct options *options, const struct catalog *catalog, size_t index,
                        const char *indent)
{
    const long task = catalog->tests[index].task;
    if (index > 0 && catalog->tests[index - 1].task == task)
        return;
    struct text todo = {0};
    builds_add_todo(&todo, options, task);
    printf("%stask %ld  not started: a stretch, for no points, at %s\n", indent, task,
           text_string(&todo));
    text_free(&todo);
}

void report_test(const struct options *options, const struct catalog *catalog,
                 const struct outcome *const *outcomes, size_t index)
{
    const struct test *test = &catalog->tests[index];
    const struct outcome *outcome = outcomes[index];
    const bool passed = outcome->status == STATUS_PASSED;
    if (outcome->not_started) {
        report_not_started(options, catalog, index, "--    ");
        return;
    }
    print_headline(catalog, test, outcome->status);

    struct text text = {0};
    const size_t first = first_with_same_cause(catalog, outcomes, index);
    if (!passed && first < index) {
        if (outcome->status == STATUS_FAILED)
            add_command(&text, "Replay", options->target, test, outcome);
        printf(INDENT "Same cause as %s. %s\n", catalog->tests[first].name, text_string(&text));
    } else if (outcome->status == STATUS_NOT_RUN && test->points == 0 && !options->checker) {
        finding_render(&text, &outcome->cause, INDENT);
        fputs(text_string(&text), stdout);
    } else if (!passed || (options->only && outcome->output.length > 0)) {
        add_explanation(&text, options, test, outcome);
        printf("\n%s\n", text_string(&text));
    }
    text_free(&text);
    fflush(stdout);
}

/* A summary has shown no explanations, and `make hint` belongs to the lab's folder. */
static void print_next_step(const struct options *options, const struct catalog *catalog,
                            const struct outcome *const *outcomes, bool is_summary)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct test *test = &catalog->tests[i];
        if (outcomes[i]->status != STATUS_FAILED || test->points == 0)
            continue;
        char *stuck = text_format("%s%s%s", is_summary ? "" : " Stuck? make hint",
                                  options->only ? " ONLY=" : "", options->only ? test->name : "");
        struct text todo = {0};
        printf("%sNext: ", is_summary ? "  " : "");
        if (outcomes[i]->unbuilt)
            printf("get %s to build%s.\n", test->name, is_summary ? "" : ", as explained above");
        else if (builds_add_todo(&todo, options, test->task))
            printf("task %ld, at the TODO at %s.%s\n", test->task, todo.bytes, stuck);
        else
            printf("task %ld, with %s.%s\n", test->task, test->name, stuck);
        text_free(&todo);
        free(stuck);
        return;
    }
    for (size_t i = 0; i < catalog->count && !is_summary; i++)
        if (outcomes[i]->status == STATUS_FAILED && !outcomes[i]->not_started)
            printf("%s carries no points, but its failure is worth a look.\n",
                   catalog->tests[i].name);
}

static void print_score(const struct options *options, struct score score)
{
    if (options->only || options->seed != NO_SEED)
        printf("This run: %ld/%ld (for your score, leave out ONLY and SEED)", score.earned,
               score.possible);
    else
        printf("Score: %ld/%ld", score.earned, score.possible);
    if (score.not_run > 0)
        printf(" (%ld points not run)", score.not_run);
    putchar('\n');
}

void report_end(const struct options *options, const struct catalog *catalog,
                const struct outcome *const *outcomes)
{
    putchar('\n');
    if (options->checker) {
        size_t counts[3] = {0};
        for (size_t i = 0; i < catalog->count; i++)
            counts[outcomes[i]->status]++;
        printf("make %s: %zu clean, %zu with a fault, %zu not run.\n", options->target,
               counts[STATUS_PASSED], counts[STATUS_FAILED], counts[STATUS_NOT_RUN]);
        return;
    }
    print_next_step(options, catalog, outcomes, false);
    print_score(options, score_of(catalog, outcomes));
}

void report_summary(const struct options *options, const struct catalog *catalog,
                    const struct outcome *const *outcomes)
{
    for (size_t first = 0, end = 0; first < catalog->count; first = end) {
        const long task = catalog->tests[first].task;
        size_t failures = 0;
        while (end < catalog->count && catalog->tests[end].task == task)
            failures += outcomes[end++]->status == STATUS_FAILED;
        const struct score score = score_of(
            &(struct catalog){catalog->tests + first, end - first, NULL}, outcomes + first);
        if (outcomes[first]->not_started)
            report_not_started(options, catalog, first, "  ");
        else if (score.possible == 0 && failures > 0)
            printf("  task %ld  for no points: fails %zu of %zu tests\n", task, failures,
                   end - first);
        if (score.possible == 0)
            continue;
        printf("  task %ld  [", task);
        for (long i = 0; i < BAR_WIDTH; i++)
            putchar(i < BAR_WIDTH * score.earned / score.possible ? '#' : '.');
        printf("] %3ld/%ld\n", score.earned, score.possible);
    }
    print_next_step(options, catalog, outcomes, true);
    printf("  ");
    const struct score score = score_of(catalog, outcomes);
    print_score(options, score);
    if (score.earned < score.possible)
        printf("  To see why: cd labs/%s && make test\n", options->lab);
}
