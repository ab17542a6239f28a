/* How a test is written. A file in tests/ names its task and its checker, then lists its tests:
 *
 *     TASK(2);
 *     CHECKER(plain);
 *
 *     TEST(sum_of_nothing, 5, "an empty array sums to 0")
 *     {
 *         CHECK(sum(NULL, 0) == 0, "expected 0, got %ld", sum(NULL, 0));
 *     }
 *
 * The runner reads these as text, so that it can list the tests when nothing compiles. So write
 * each in the file itself, with its number and description in full. Any layout will do, but a test
 * that a macro makes is refused. */
#ifndef LABKIT_CHECK_H
#define LABKIT_CHECK_H

#include <assert.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TASK(number) static_assert((number) > 0, "tasks are numbered from 1")
#define CHECKER(name) static_assert(sizeof #name > 1, "a checker has a name")

/* A test runs in a process of its own, and passes by reaching its closing brace. One that is worth
 * 0 points is reported, but moves neither the score nor the exit status. */
#define TEST(name, points, description)                                                            \
    static void test_##name(void);                                                                 \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        check_register(#name, test_##name);                                                        \
    }                                                                                              \
    static void test_##name(void)

/* A test without points that `make test` leaves out. `make helgrind` and `make drd` run it. */
#define SCENARIO(name, description) TEST(name, 0, description)

/* Ends the test unless condition holds. The rest, in printf's form, says what was expected and what
 * happened instead. */
#define CHECK(condition, ...) ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, __VA_ARGS__))

/* Says what the test is about to try, to finish the sentence "While ...". It is shown with any
 * failure, crash or deadlock that comes before the next call. */
void check_trying(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The seed for this run's inputs: SEED from the command line, or else a fixed one. The grader runs
 * a test that calls this once more, with a secret seed. */
uint64_t check_seed(void);

/* What the macros above call. */
void check_register(const char *name, void (*body)(void));
void check_fail(const char *file, int line, const char *format, ...)
    __attribute__((noreturn, format(printf, 3, 4)));

#ifdef __cplusplus
}
#endif

#endif
