/* What `make test` prints. */
#include "report.h"

#include "builds.h"
#include "causes.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INDENT "      "

enum {
    OUTPUT_LINES_AT_EACH_END = 6,
    WIDTH = 96 /* Of an explanation, after its indent. */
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

static void add_replay(struct text *text, const struct setup *setup, const struct test *test,
                       const struct outcome *outcome)
{
    struct text line = {0};
    text_printf(&line, "Replay: make %s ONLY=%s", setup->target, test->name);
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

/* An indented line is part of a table or a picture, and stays whole. */
static void add_folded(struct text *text, const char *words)
{
    struct text folded = {0};
    while (*words) {
        char *line = text_format("%.*s\n", (int)strcspn(words, "\n"), words);
        if (*line == ' ')
            text_add(&folded, line);
        else
            text_add_folded(&folded, line, WIDTH);
        words += strcspn(words, "\n");
        words += *words == '\n';
        free(line);
    }
    text_add_lines(text, INDENT, text_string(&folded), SIZE_MAX);
    text_free(&folded);
}

static void add_explanation(struct text *text, const struct setup *setup, const struct test *test,
                            const struct outcome *outcome)
{
    if (outcome->output.length > 0) {
        text_add(text, setup->checker ? "" : INDENT "It printed:\n");
        add_output(text, outcome->output.bytes, setup->only || setup->checker);
        text_add(text, outcome->status == STATUS_PASSED ? "" : "\n");
    }
    if (outcome->trying.length > 0) {
        char *trying = text_format("While %s:", outcome->trying.bytes);
        add_folded(text, trying);
        free(trying);
    }
    /* A compiler's carets point into the line above, and a remedy is a command to be copied. */
    if (outcome->unbuilt || outcome->status == STATUS_NOT_RUN)
        text_add_lines(text, INDENT, text_string(&outcome->cause), SIZE_MAX);
    else
        add_folded(text, text_string(&outcome->cause));
    if (outcome->status == STATUS_FAILED) {
        text_add(text, INDENT);
        add_replay(text, setup, test, outcome);
        text_add(text, "\n");
    }
}

void report_test(const struct setup *setup, const struct catalog *catalog,
                 const struct outcome *const *outcomes, size_t index)
{
    const struct test *test = &catalog->tests[index];
    const struct outcome *outcome = outcomes[index];
    const bool passed = outcome->status == STATUS_PASSED;
    print_headline(catalog, test, outcome->status);

    struct text text = {0};
    const size_t first = causes_first_alike(catalog, outcomes, index);
    if (!passed && first < index) {
        if (outcome->status == STATUS_FAILED)
            add_replay(&text, setup, test, outcome);
        printf(INDENT "Same cause as %s. %s\n", catalog->tests[first].name, text_string(&text));
    } else if (outcome->status == STATUS_NOT_RUN && test->points == 0 && !setup->checker) {
        text_add_lines(&text, INDENT, text_string(&outcome->cause), SIZE_MAX);
        fputs(text_string(&text), stdout);
    } else if (!passed || (setup->only && outcome->output.length > 0)) {
        add_explanation(&text, setup, test, outcome);
        printf("\n%s\n", text_string(&text));
    }
    text_free(&text);
    fflush(stdout);
}

static void print_next_step(const struct setup *setup, const struct catalog *catalog,
                            const struct outcome *const *outcomes)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct test *test = &catalog->tests[i];
        if (outcomes[i]->status != STATUS_FAILED || test->points == 0)
            continue;
        struct text todo = {0};
        if (outcomes[i]->unbuilt)
            printf("Next: get %s to build, as explained above.\n", test->name);
        else if (builds_add_todo(&todo, setup, test->task))
            printf("Next: task %ld, at the TODO at %s. Stuck? make hint\n", test->task, todo.bytes);
        else
            printf("Next: task %ld, with %s. Stuck? make hint\n", test->task, test->name);
        text_free(&todo);
        return;
    }
    for (size_t i = 0; i < catalog->count; i++)
        if (outcomes[i]->status == STATUS_FAILED)
            printf("%s carries no points, but its failure is worth a look.\n",
                   catalog->tests[i].name);
}

void report_end(const struct setup *setup, const struct catalog *catalog,
                const struct outcome *const *outcomes)
{
    putchar('\n');
    if (setup->checker) {
        size_t counts[3] = {0};
        for (size_t i = 0; i < catalog->count; i++)
            counts[outcomes[i]->status]++;
        printf("make %s: %zu clean, %zu with a fault, %zu not run.\n", setup->target,
               counts[STATUS_PASSED], counts[STATUS_FAILED], counts[STATUS_NOT_RUN]);
        return;
    }

    const struct score score = score_of(catalog, outcomes);
    print_next_step(setup, catalog, outcomes);
    if (setup->only || setup->seed != NO_SEED)
        printf("This run: %ld/%ld (for your score, leave out ONLY and SEED)", score.earned,
               score.possible);
    else
        printf("Score: %ld/%ld", score.earned, score.possible);
    if (score.not_run > 0)
        printf(" (%ld points not run)", score.not_run);
    putchar('\n');
}
