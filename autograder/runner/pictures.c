/* Chooses a test, and runs it with a recording. */
#include "pictures.h"

#include "lib/files.h"
#include "lib/picture.h"
#include "pool.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#define PAGE "trace.html"

bool pictures_can_draw(const struct options *options, const struct test *test,
                       const struct outcome *outcome)
{
    return names_hold(&options->drawn, test->checker) && !outcome->unbuilt;
}

/* Adds nothing if the run recorded nothing. */
static const struct outcome *record_test(struct text *json, const struct options *options,
                                         struct test test)
{
    char *recording = text_format("%s/recording", options->build);
    if (!picture_start_recording(recording) && !options->grading)
        err(2, "cannot write %s", recording);
    const struct catalog one = {&test, 1, NULL};
    struct pool *pool = pool_start(options, &one);
    const struct outcome *outcome = pool_outcome(pool, 0);
    pool_stop(pool);

    struct finding whole = {0};
    if (outcome->status == STATUS_PASSED)
        text_add(&whole.text, "The test passes.");
    else if (outcome->trying.length > 0)
        text_printf(&whole.text, "While %s:\n", outcome->trying.bytes);
    text_add(&whole.text, text_string(&outcome->cause.text));
    struct text verdict = {0};
    finding_render(&verdict, &whole, "");
    char *title = text_format("%s, %s: %s", options->lab, test.name, test.description);
    char *program = options_program(options, &test);
    picture_add_json(json, &(struct picture){.recording = recording,
                                             .program = program,
                                             .is_brief = options->grading,
                                             .title = title,
                                             .verdict = options->grading ? "" : verdict.bytes,
                                             .is_fault = outcome->status != STATUS_PASSED});
    finding_free(&whole);
    text_free(&verdict);
    free(title);
    free(program);
    free(recording);
    return outcome;
}

static void keep_drawn_tests(const struct options *options, struct catalog *catalog)
{
    size_t kept = 0;
    for (size_t i = 0; i < catalog->count; i++)
        if (names_hold(&options->drawn, catalog->tests[i].checker))
            catalog->tests[kept++] = catalog->tests[i];
    if (kept == 0 && options->only)
        errx(2, "%s runs under the %s checker, which draws no picture. Try `make trace` alone.",
             options->only, catalog->tests[0].checker);
    if (kept == 0)
        errx(2, "this lab's tests have no pictures. For your own program: make trace FILE=mine.c");
    catalog->count = kept;
}

/* The first that fails and has points, or else the count of tests. */
static size_t first_failure(const struct options *options, const struct catalog *catalog)
{
    struct pool *pool = pool_start(options, catalog);
    size_t index = 0;
    while (index < catalog->count && (pool_outcome(pool, index)->status != STATUS_FAILED ||
                                      catalog->tests[index].points == 0))
        index++;
    pool_stop(pool);
    return index;
}

int pictures_write_page(const struct options *options, struct catalog *catalog)
{
    keep_drawn_tests(options, catalog);
    const size_t failed = options->only ? 0 : first_failure(options, catalog);
    const bool all_pass = failed == catalog->count;
    const struct test *test = &catalog->tests[all_pass ? 0 : failed];
    struct text json = {0};
    const struct outcome *outcome = record_test(&json, options, *test);
    while (json.length == 0 && all_pass && test + 1 < catalog->tests + catalog->count)
        outcome = record_test(&json, options, *++test);
    if (json.length == 0) {
        printf("%s did nothing that can be drawn, so " PAGE " was not written.\n%s", test->name,
               text_string(&outcome->cause.text));
        return 1;
    }
    struct text page = {0};
    picture_add_page(&page, options->viewer, json.bytes);
    files_write(PAGE, &page);
    printf("Open " PAGE " in a browser. It shows a run of %s, which %s.\n%s", test->name,
           outcome->status == STATUS_PASSED ? "passes" : "does not pass",
           options->only ? "" : "For another test: make trace ONLY=name\n");
    text_free(&json);
    text_free(&page);
    return 0;
}

size_t pictures_add_first_failure(struct text *json, const struct options *options,
                                  const struct catalog *catalog,
                                  const struct outcome *const *outcomes)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct test *test = &catalog->tests[i];
        if (outcomes[i]->status != STATUS_FAILED || test->points == 0 || outcomes[i]->timed_out ||
            !pictures_can_draw(options, test, outcomes[i]))
            continue;
        struct options replay = *options;
        replay.seed = outcomes[i]->seed;
        record_test(json, &replay, *test);
        return json->length > 0 ? i : catalog->count;
    }
    return catalog->count;
}
