/* The runner: it runs a lab's tests, each in its own process, and scores them. A lab's Makefile
 * starts it. It exits 0 at full marks, 1 below them, and 2 if it could not do what was asked.
 * When grading it exits 0 at any score, which tells the grader that the result file is its own. */
#include "builds.h"
#include "forgery.h"
#include "hints.h"
#include "pool.h"
#include "report.h"
#include "result.h"

#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void forfeit(const struct outcome **outcomes, size_t count, const char *proof)
{
    static struct outcome nothing = {.status = STATUS_FAILED, .seed = NO_SEED};
    text_printf(&nothing.cause, "This code earns nothing, because %s.\n", proof);
    printf("\n%s", nothing.cause.bytes);
    for (size_t i = 0; i < count; i++)
        outcomes[i] = &nothing;
}

static int run_tests(const struct setup *setup, const struct catalog *catalog)
{
    if (setup->result)
        unlink(setup->result);
    const uint64_t fingerprint = setup->grading ? forgery_fingerprint(setup) : 0;
    struct text suspicion = {0};
    builds_add_suspicion(&suspicion, setup, catalog);
    struct text warnings = {0};
    builds_add_warnings(&warnings, setup, catalog);
    if (warnings.length > 0)
        printf("%s\n", warnings.bytes);

    /* A test without points decides the exit status only when it was asked for. */
    const bool all_count = setup->only || setup->checker;
    bool full_marks = true;
    const struct outcome **outcomes = resize_array(NULL, catalog->count, sizeof(void *));
    struct pool *pool = pool_start(setup, catalog);
    for (size_t i = 0; i < catalog->count; i++) {
        outcomes[i] = pool_outcome(pool, i);
        report_test(setup, catalog, outcomes, i);
        if (outcomes[i]->status != STATUS_PASSED && (all_count || catalog->tests[i].points > 0))
            full_marks = false;
    }
    pool_stop(pool);

    const char *proof =
        setup->grading ? forgery_prove(setup, catalog, outcomes, fingerprint) : NULL;
    if (proof)
        forfeit(outcomes, catalog->count, proof);
    if (setup->result)
        result_write(setup, catalog, outcomes,
                     (struct remarks){text_string(&warnings), suspicion.bytes, proof});
    report_end(setup, catalog, outcomes);
    text_free(&warnings);
    text_free(&suspicion);
    free(outcomes);
    return full_marks || setup->grading ? 0 : 1;
}

static _Noreturn void start_gdb(const struct setup *setup, const struct test *test, long seed)
{
    /* A checker may have its own way to start it. */
    char *seed_word = seed == NO_SEED ? NULL : text_format("%ld", seed);
    char *debugger = text_format("%s/debug-%s", setup->harness, test->checker);
    execv(debugger, (char *const[]){debugger, test->program, test->name, seed_word, NULL});

    printf("Starting gdb on %s. Set breakpoints if you like, then type `run`. It stops at a\n"
           "failed check or a crash: type `backtrace`. If it hangs, press Ctrl-C and type\n"
           "`thread apply all backtrace`.\n\n",
           test->name);
    fflush(stdout);
    char *const command[] = {"gdb",      "--quiet", "--args", test->program,
                             test->name, seed_word, NULL};
    execvp(command[0], command);
    if (errno == ENOENT)
        errx(2, "gdb is not installed. On Debian or Ubuntu: sudo apt install gdb");
    err(2, "cannot start gdb");
}

/* `make hint` and `make debug` run the tests afresh, so they never speak of code since mended. */
static int help_with_first_failure(const struct setup *setup, const struct catalog *catalog)
{
    struct pool *pool = pool_start(setup, catalog);
    size_t index = 0;
    bool all_ran = true;
    const struct outcome *outcome;
    for (;; index++) {
        outcome = pool_outcome(pool, index);
        all_ran &= outcome->status != STATUS_NOT_RUN || catalog->tests[index].points == 0;
        if (outcome->status == STATUS_FAILED || index + 1 == catalog->count)
            break;
    }
    pool_stop(pool);

    const struct test *test = &catalog->tests[index];
    if (outcome->unbuilt) {
        printf("%s cannot run yet.\n%s", test->name, text_string(&outcome->cause));
        return 1;
    }
    const bool failed = outcome->status == STATUS_FAILED;
    if (strcmp(setup->command, "debug") == 0 && (failed || setup->only))
        start_gdb(setup, test, outcome->seed);
    if (failed)
        hints_print_next(setup, test);
    else
        puts(all_ran ? "No test fails." : "No test fails, but some did not run: see `make test`.");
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
    const struct setup setup = setup_read(argc, argv);
    struct catalog catalog = catalog_read(&setup);
    if (strcmp(setup.command, "list") == 0)
        return list_tests(&catalog);

    catalog_select(&catalog, &setup);
    if (strcmp(setup.command, "test") == 0)
        return run_tests(&setup, &catalog);
    return help_with_first_failure(&setup, &catalog);
}
