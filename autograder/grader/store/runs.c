/* The runner's results, as the grader stores them. */
#include "runs.h"

#include "lib/limits.h"

/* In a hidden run, the shipped tests have no share of the score if the hidden ones have it all. */
static long weight_of(const json_t *test)
{
    return json_object_get(test, "extra") ? 0 : json_get_number(test, "points");
}

long run_total(const json_t *run)
{
    long total = 0;
    EACH_TEST (test, run)
        total += weight_of(test);
    return total;
}

json_t *run_find_test(const json_t *run, const char *name)
{
    EACH_TEST (test, run)
        if (json_text_is(test, "name", name))
            return test;
    return NULL;
}

long run_score(const json_t *run)
{
    long score = 0;
    EACH_TEST (test, run)
        score += json_text_is(test, "outcome", "passed") ? weight_of(test) : 0;
    return score;
}

bool run_is_whole(const json_t *run, const char *lab)
{
    EACH_TEST (test, run)
        if (json_get_number(test, "points") < 0 || json_get_number(test, "points") > MAX_POINTS)
            return false;
    return json_get_number(run, "format") == RESULT_FORMAT && run_total(run) > 0 &&
           run_total(run) == json_get_number(run, "max") && !json_object_get(run, "only") &&
           json_text_is(run, "lab", lab);
}

bool run_add_not_run(struct text *text, const json_t *run)
{
    long points = 0;
    const char *reason = NULL;
    EACH_TEST (test, run) {
        if (json_text_is(test, "outcome", "not run") && json_get_number(test, "points") > 0) {
            points += json_get_number(test, "points");
            reason = reason ? reason : json_get_text(test, "cause");
        }
    }
    if (reason)
        text_printf(text, "%ld points not run: %s",
                    points < run_total(run) ? points : run_total(run), reason);
    return reason;
}

struct names run_unseeded(const json_t *reference)
{
    struct names names = {0};
    EACH_TEST (test, reference)
        if (json_get_number(test, "points") == 0 || !json_object_get(test, "seeded"))
            names_add(&names, "%s", json_get_text(test, "name"));
    return names;
}

void run_fill_skipped(json_t *hidden, const json_t *shipped)
{
    json_t *tests = json_object_get(hidden, "tests");
    if (run_total(hidden) == run_total(shipped))
        return;
    EACH_TEST (test, shipped) {
        if (run_find_test(hidden, json_get_text(test, "name")))
            continue;
        json_t *copy = json_deep_copy(test);
        json_object_del(copy, "picture");
        json_object_set_new(copy, "repeated", json_true());
        json_array_insert_new(
            tests, test_index < json_array_size(tests) ? test_index : json_array_size(tests), copy);
    }
    json_object_set_new(hidden, "score", json_integer(run_score(hidden)));
    json_object_set_new(hidden, "max", json_integer(run_total(hidden)));
}

void run_add_replay(struct text *text, const json_t *test)
{
    text_add(text, "ONLY=");
    text_add_shell_word(text, json_get_text(test, "name"));
    if (json_object_get(test, "seed"))
        text_printf(text, " SEED=%ld", json_get_number(test, "seed"));
}
