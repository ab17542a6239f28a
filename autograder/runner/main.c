/* The runner: it runs a lab's tests, each in its own process, and scores them. A lab's Makefile
 * starts it. It exits 0 at full marks, 1 below them, and 2 if it could not do what was asked.
 * When grading it exits 0 at any score, which tells the grader that the result file is its own. */
#include "builds.h"
#include "debug.h"
#include "forgery.h"
#include "hints.h"
#include "pictures.h"
#include "pool.h"
#include "report.h"
#include "result.h"
#include "score.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void forfeit(const struct outcome **outcomes, size_t count, const char *proof)
{
    static struct outcome nothing = {.status = STATUS_FAILED, .seed = NO_SEED};
    text_printf(&nothing.cause.text, "This code earns nothing, because %s.\n", proof);
    printf("\n%s", nothing.cause.text.bytes);
    for (size_t i = 0; i < count; i++)
        outcomes[i] = &nothing;
}

static int run_tests(const struct options *options, const struct catalog *catalog)
{
    if (options->result)
        unlink(options->result);
    const bool is_summary = strcmp(options->command, "progress") == 0;
    const uint64_t fingerprint = options->grading ? forgery_fingerprint(options) : 0;
    struct text suspicion = {0};
    builds_add_suspicion(&suspicion, options, catalog);
    struct text warnings = {0};
    builds_add_warnings(&warnings, options, catalog);
    if (warnings.length > 0 && !is_summary)
        printf("%s\n", warnings.bytes);

    /* A test without points decides the exit status only when it was asked for. */
    const bool all_count = options->only || options->checker;
    bool full_marks = true;
    const struct outcome **outcomes = resize_array(NULL, catalog->count, sizeof(void *));
    struct pool *pool = pool_start(options, catalog);
    for (size_t i = 0; i < catalog->count; i++) {
        outcomes[i] = pool_outcome(pool, i);
        if (!is_summary)
            report_test(options, catalog, outcomes, i);
        if (outcomes[i]->status != STATUS_PASSED && (all_count || catalog->tests[i].points > 0))
            full_marks = false;
    }
    pool_stop(pool);

    /* This runs student code again, so it comes before the search for forgery. */
    struct text picture = {0};
    const size_t pictured = options->grading && !options->unseen
                                ? pictures_add_first_failure(&picture, options, catalog, outcomes)
                                : catalog->count;
    const char *proof =
        options->grading ? forgery_prove(options, catalog, outcomes, fingerprint) : NULL;
    if (proof)
        forfeit(outcomes, catalog->count, proof);
    if (options->result)
        result_write(options, catalog, outcomes,
                     (struct remarks){text_string(&warnings), suspicion.bytes, proof,
                                      proof ? NULL : picture.bytes, pictured});
    (is_summary ? report_summary : report_end)(options, catalog, outcomes);
    if (is_summary)
        score_write(options, score_of(catalog, outcomes).earned);
    if (strcmp(options->command, "score") == 0)
        score_write_graded(options, catalog, outcomes);
    text_free(&warnings);
    text_free(&suspicion);
    text_free(&picture);
    free(outcomes);
    return full_marks || options->grading ? 0 : 1;
}

/* `make hint` and `make debug` run the tests afresh, so they never speak of code since fixed. */
static int help_with_first_failure(const struct options *options, const struct catalog *catalog)
{
    struct pool *pool = pool_start(options, catalog);
    size_t index = 0;
    bool all_ran = true;
    bool failed;
    const struct outcome *outcome;
    for (;; index++) {
        outcome = pool_outcome(pool, index);
        all_ran &= outcome->status != STATUS_NOT_RUN || catalog->tests[index].points == 0;
        failed = outcome->status == STATUS_FAILED && !outcome->not_started;
        if (failed || index + 1 == catalog->count)
            break;
    }
    pool_stop(pool);

    const struct test *test = &catalog->tests[index];
    if (outcome->unbuilt && !outcome->not_started) {
        printf("%s cannot run yet.\n%s", test->name, text_string(&outcome->cause.text));
        return 1;
    }
    if (strcmp(options->command, "debug") == 0 && (failed || options->only))
        debug_start(options, test, outcome);
    if (failed) {
        hints_print_next(options, test);
        return 0;
    }
    puts(all_ran ? "No test fails." : "No test fails, but some did not run: see `make test`.");
    for (size_t i = 0; i < catalog->count; i++)
        if (pool_outcome(pool, i)->not_started)
            report_not_started(options, catalog, i, "  ");
    return 0;
}

static int list_tests(const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct test *test = &catalog->tests[i];
        printf("%s\t%ld\t%ld\t%s\t%zu\t%s\n", test->name, test->task, test->points, test->checker,
               hints_count(test), test->description);
    }
    return 0;
}

int main(int argc, char **argv)
{
    const struct options options = options_read(argc, argv);
    struct text points = {0};
    if (options.points && !text_add_file(&points, options.points))
        err(2, "cannot read %s", options.points);
    if (strlen(text_string(&points)) != points.length)
        errx(2, "%s is damaged: it holds a zero byte", options.points);
    struct catalog catalog =
        catalog_read_with_points(options.test_files, options.points ? text_string(&points) : NULL);
    text_free(&points);
    if (catalog.error)
        errx(2, "%s", catalog.error);
    if (strcmp(options.command, "list") == 0)
        return list_tests(&catalog);

    options_select(&options, &catalog);
    if (strcmp(options.command, "hint") == 0 || strcmp(options.command, "debug") == 0)
        return help_with_first_failure(&options, &catalog);
    if (strcmp(options.command, "trace") == 0)
        return pictures_write_page(&options, &catalog);
    return run_tests(&options, &catalog);
}
