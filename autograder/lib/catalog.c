/* Reads the TASK, CHECKER, TEST and SCENARIO declarations of a lab's test files. As the compiler
 * does, it passes over comments and strings, and takes any layout. */
#include "catalog.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    struct catalog *catalog;
    const char *path;
    const char *start;
    const char *at;
    bool has_failed;
    bool in_directive;
    long task;
    char *checker;
};

/* The rest of the file is not read. */
static void refuse(struct reader *reader, const char *expected)
{
    int line = 1;
    for (const char *at = reader->start; at < reader->at; at++)
        line += *at == '\n';
    if (!reader->catalog->error)
        reader->catalog->error = text_format("%s:%d: expected %s", reader->path, line, expected);
    reader->has_failed = true;
    reader->at += strlen(reader->at);
}

static bool take(struct reader *reader, const char *word)
{
    const bool found = *reader->at == *word && text_starts_with(reader->at, word);
    reader->at += found ? strlen(word) : 0;
    return found;
}

/* And comments. */
static void skip_spaces(struct reader *reader)
{
    for (;;) {
        if (take(reader, "/*")) {
            while (*reader->at && !take(reader, "*/"))
                reader->at++;
        } else if (take(reader, "//")) {
            reader->at += strcspn(reader->at, "\n");
        } else if (isspace((unsigned char)*reader->at)) {
            reader->in_directive &= *reader->at++ != '\n';
        } else if (!take(reader, "\\\n") && !take(reader, "\\\r\n")) {
            return;
        }
    }
}

/* A name or a number, which may be empty, for the caller to free. */
static char *take_word(struct reader *reader)
{
    skip_spaces(reader);
    const char *start = reader->at;
    while (isalnum((unsigned char)*reader->at) || *reader->at == '_')
        reader->at++;
    struct text word = {0};
    text_add_bytes(&word, start, (size_t)(reader->at - start));
    return text_release(&word);
}

/* After an opening quote. False if the line has no closing one. */
static bool take_quoted(struct reader *reader, const char *quote, struct text *contents)
{
    while (!take(reader, quote)) {
        const bool is_escaped = take(reader, "\\");
        if (*reader->at == '\0' || (*reader->at == '\n' && !is_escaped))
            return false;
        text_add_bytes(contents, reader->at, *reader->at != '\n');
        reader->at++;
    }
    return true;
}

static char *read_word(struct reader *reader, const char *after, const char *expected)
{
    char *word = take_word(reader);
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
    for (skip_spaces(reader); take(reader, "\""); skip_spaces(reader))
        if (!take_quoted(reader, "\"", &description))
            refuse(reader, "the description's closing quote");
    if (description.length == 0 || !take(reader, ")"))
        refuse(reader, "a description in quotes, then ')'");
    return text_release(&description);
}

static void free_test(struct test *test)
{
    free(test->name);
    free(test->description);
    free(test->checker);
}

static bool is_hidden(const char *path)
{
    char *folder = text_format("/%.*s", (int)(basename(path) - path), path);
    const bool hidden = text_ends_with(folder, "/hidden/");
    free(folder);
    return hidden;
}

static void read_test(struct reader *reader, bool scenario)
{
    if (reader->task == 0 || !reader->checker)
        refuse(reader, "TASK(number) and CHECKER(name) before the first test");
    struct test test = {.file = reader->path, .task = reader->task, .scenario = scenario};
    test.hidden = is_hidden(reader->path);
    test.name = read_word(reader, ",", "the test's name, then ','");
    if (!scenario)
        test.points = read_number(reader, ",", "the points, a whole number from 0 to 100");
    test.description = read_description(reader);

    struct catalog *catalog = reader->catalog;
    const struct test *namesake = NULL;
    for (size_t i = 0; i < catalog->count; i++)
        namesake = strcmp(catalog->tests[i].name, test.name) == 0 ? &catalog->tests[i] : namesake;
    if (namesake && namesake->hidden == test.hidden)
        refuse(reader, "a name that no other test of this lab has");
    if (namesake || reader->has_failed) {
        free_test(&test);
        return;
    }
    test.checker = text_format("%s", reader->checker);
    catalog->tests = resize_array(catalog->tests, catalog->count + 1, sizeof test);
    size_t index = catalog->count++;
    for (; index > 0 && catalog->tests[index - 1].task > test.task; index--)
        catalog->tests[index] = catalog->tests[index - 1];
    catalog->tests[index] = test;
}

/* After the word and its bracket. */
static void read_declaration(struct reader *reader, const char *word)
{
    const bool scenario = strcmp(word, "SCENARIO") == 0;
    if ((scenario || strcmp(word, "TEST") == 0) && reader->in_directive)
        refuse(reader, "each test written out, since one that a macro makes would never run");
    else if (scenario || strcmp(word, "TEST") == 0)
        read_test(reader, scenario);
    else if (strcmp(word, "TASK") == 0)
        reader->task = read_number(reader, ")", "the task's number, then ')'");
    else if (strcmp(word, "CHECKER") == 0 && reader->checker)
        refuse(reader, "one CHECKER in a file");
    else if (strcmp(word, "CHECKER") == 0)
        reader->checker = read_word(reader, ")", "the checker's name, then ')'");
}

static void read_file(struct catalog *catalog, const char *path)
{
    struct text source = {0};
    if (!text_add_file(&source, path) && !catalog->error)
        catalog->error = text_format("cannot read %s: %s", path, strerror(errno));
    struct reader reader = {catalog, path, text_string(&source), .at = text_string(&source)};
    struct text quoted = {0};
    while (*reader.at) {
        char *word = take_word(&reader);
        skip_spaces(&reader);
        if (*word && take(&reader, "("))
            read_declaration(&reader, word);
        else if (take(&reader, "\"") || take(&reader, "'"))
            take_quoted(&reader, (const char[]){reader.at[-1], '\0'}, &quoted);
        else if (!*word && *reader.at)
            reader.in_directive |= *reader.at++ == '#';
        free(word);
    }
    free(reader.checker);
    text_free(&quoted);
    text_free(&source);
}

struct catalog catalog_read(char *const *paths)
{
    struct catalog catalog = {0};
    for (; paths && *paths; paths++)
        read_file(&catalog, *paths);
    long total = 0;
    long hidden = 0;
    for (size_t i = 0; i < catalog.count; i++) {
        total += catalog.tests[i].points;
        hidden += catalog.tests[i].hidden ? catalog.tests[i].points : 0;
    }
    for (size_t i = 0; i < catalog.count; i++)
        catalog.tests[i].extra = hidden == FULL_MARKS && !catalog.tests[i].hidden;
    if (catalog.error || total == FULL_MARKS || hidden == FULL_MARKS)
        return catalog;
    catalog.error =
        hidden > 0 ? text_format("the points of the hidden tests add up to %ld, or to %ld with the "
                                 "tests that they do not replace; one of these must be %d",
                                 hidden, total, FULL_MARKS)
                   : text_format("the points in tests/ add up to %ld, not %d", total, FULL_MARKS);
    return catalog;
}

void catalog_write(struct text *text, const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct test *test = &catalog->tests[i];
        if (i == 0)
            text_printf(text, "CHECKER(%s)\n", test->checker);
        text_printf(text, "TASK(%ld) ", test->task);
        if (test->scenario)
            text_printf(text, "SCENARIO(%s, \"", test->name);
        else
            text_printf(text, "TEST(%s, %ld, \"", test->name, test->points);
        for (const char *at = test->description; *at; at++)
            text_printf(text, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
        text_add(text, "\")\n");
    }
}

void catalog_free(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++)
        free_test(&catalog->tests[i]);
    free(catalog->tests);
    free(catalog->error);
    *catalog = (struct catalog){0};
}
