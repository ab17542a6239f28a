/* Reads the TASK, CHECKER, TEST and SCENARIO lines of a lab's test files. */
#include "catalog.h"

#include "support/text.h"

#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    const char *path;
    const char *start;
    const char *at;
    long task;
    char *checker;
};

static _Noreturn void refuse(const struct reader *reader, const char *expected)
{
    int line = 1;
    for (const char *at = reader->start; at < reader->at; at++)
        line += *at == '\n';
    errx(2, "%s:%d: expected %s", reader->path, line, expected);
}

static bool take(struct reader *reader, const char *word)
{
    if (!text_starts_with(reader->at, word))
        return false;
    reader->at += strlen(word);
    return true;
}

static void skip_spaces(struct reader *reader)
{
    reader->at += strspn(reader->at, " \t\r\n");
}

/* A name or a number, and the punctuation after it. */
static char *read_word(struct reader *reader, const char *after, const char *expected)
{
    skip_spaces(reader);
    const char *start = reader->at;
    while (isalnum((unsigned char)*reader->at) || *reader->at == '_')
        reader->at++;
    char *word = text_format("%.*s", (int)(reader->at - start), start);
    skip_spaces(reader);
    if (!*word || !take(reader, after))
        refuse(reader, expected);
    return word;
}

static long read_number(struct reader *reader, const char *after, const char *expected)
{
    char *word = read_word(reader, after, expected);
    long number;
    if (!text_to_number(word, 0, FULL_MARKS, &number))
        refuse(reader, expected);
    free(word);
    return number;
}

static char *read_description(struct reader *reader)
{
    struct text description = {0};
    for (skip_spaces(reader); take(reader, "\""); skip_spaces(reader)) {
        while (!take(reader, "\"")) {
            take(reader, "\\");
            if (*reader->at == '\0' || *reader->at == '\n')
                refuse(reader, "the description's closing quote");
            text_add_bytes(&description, reader->at++, 1);
        }
    }
    if (description.length == 0 || !take(reader, ")"))
        refuse(reader, "a description in quotes, then ')'");
    return text_release(&description);
}

static struct test read_test(struct reader *reader, const struct setup *setup, bool scenario)
{
    if (reader->task == 0 || !reader->checker)
        refuse(reader, "TASK(number) and CHECKER(name) before the first test");
    const char *file = strrchr(reader->path, '/') ? strrchr(reader->path, '/') + 1 : reader->path;
    struct test test = {.task = reader->task, .checker = reader->checker, .scenario = scenario};
    test.hidden = text_starts_with(reader->path, "solution/hidden/");
    test.program = text_format("%s/checked/%s/%.*s", setup->build, reader->checker,
                               (int)strcspn(file, "."), file);
    test.name = read_word(reader, ",", "the test's name, then ','");
    if (!scenario)
        test.points = read_number(reader, ",", "the points, a whole number from 0 to 100");
    test.description = read_description(reader);
    return test;
}

static void insert(struct catalog *catalog, const struct test *test, const struct reader *reader)
{
    for (size_t i = 0; i < catalog->count; i++) {
        if (strcmp(catalog->tests[i].name, test->name) != 0)
            continue;
        if (catalog->tests[i].hidden == test->hidden)
            refuse(reader, "a name that no other test of this lab has");
        free(test->name);
        free(test->description);
        free(test->program);
        return;
    }
    catalog->tests = resize_array(catalog->tests, catalog->count + 1, sizeof *catalog->tests);
    size_t place = catalog->count++;
    for (; place > 0 && catalog->tests[place - 1].task > test->task; place--)
        catalog->tests[place] = catalog->tests[place - 1];
    catalog->tests[place] = *test;
}

static void read_file(struct catalog *catalog, const char *path, const struct setup *setup)
{
    struct text source = {0};
    if (!text_add_file(&source, path))
        err(2, "cannot read %s", path);
    struct reader reader = {.path = path, .start = text_string(&source)};
    for (reader.at = reader.start; *reader.at; take(&reader, "\n")) {
        const bool scenario = take(&reader, "SCENARIO(");
        if (scenario || take(&reader, "TEST(")) {
            const struct test test = read_test(&reader, setup, scenario);
            insert(catalog, &test, &reader);
        } else if (take(&reader, "TASK(")) {
            reader.task = read_number(&reader, ")", "the task's number, then ')'");
        } else if (take(&reader, "CHECKER(")) {
            if (reader.checker)
                refuse(&reader, "one CHECKER in a file");
            reader.checker = read_word(&reader, ")", "the checker's name, then ')'");
        }
        reader.at += strcspn(reader.at, "\n");
    }
    text_free(&source);
}

struct catalog catalog_read(const struct setup *setup)
{
    struct catalog catalog = {0};
    for (char **path = setup->test_files; *path; path++)
        read_file(&catalog, *path, setup);
    long total = 0;
    long hidden = 0;
    for (size_t i = 0; i < catalog.count; i++) {
        total += catalog.tests[i].points;
        hidden += catalog.tests[i].hidden ? catalog.tests[i].points : 0;
    }
    if (hidden > 0 && hidden != FULL_MARKS && total != FULL_MARKS)
        errx(2,
             "the points of the hidden tests add up to %ld, or to %ld with the tests that they do "
             "not replace; one of these must be %d",
             hidden, total, FULL_MARKS);
    if (hidden == 0 && total != FULL_MARKS)
        errx(2, "the points in tests/ add up to %ld, not %d", total, FULL_MARKS);
    for (size_t i = 0; i < catalog.count; i++)
        catalog.tests[i].extra = hidden == FULL_MARKS && !catalog.tests[i].hidden;
    return catalog;
}

static bool is_wanted(const struct test *test, const struct setup *setup)
{
    if (setup->checker && strcmp(test->checker, setup->checker) != 0)
        return false;
    for (char **name = setup->skipped; *name && !test->hidden; name++)
        if (strcmp(test->name, *name) == 0)
            return false;
    if (setup->only)
        return strcmp(test->name, setup->only) == 0;
    return setup->checker || !test->scenario;
}

void catalog_select(struct catalog *catalog, const struct setup *setup)
{
    size_t kept = 0;
    for (size_t i = 0; i < catalog->count; i++)
        if (is_wanted(&catalog->tests[i], setup))
            catalog->tests[kept++] = catalog->tests[i];
    if (kept > 0) {
        catalog->count = kept;
        return;
    }

    fprintf(stderr, "make %s has no test called \"%s\". It has:\n", setup->target,
            setup->only ? setup->only : "");
    for (size_t i = 0; i < catalog->count; i++)
        if (!setup->checker || strcmp(catalog->tests[i].checker, setup->checker) == 0)
            fprintf(stderr, "  %s\n", catalog->tests[i].name);
    exit(2);
}
