/* What the class's records of one lab add up to. */
#include "statistics.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_HEADLINE_LENGTH = 200
};

struct statistics statistics_start(void)
{
    return (struct statistics){.tests = {json_object(), json_object()}, .failures = json_object()};
}

static void count(json_t *counts, const char *key, bool counts_here)
{
    json_t *number = json_object_get(counts, key);
    json_integer_set(number, json_integer_value(number) + counts_here);
}

static void count_test(json_t *tests, const json_t *test)
{
    const char *name = json_get_text(test, "name");
    if (!json_object_get(tests, name))
        json_object_set_new(tests, name,
                            json_pack("{s:s, s:I, s:i, s:i}", "description",
                                      json_get_text(test, "description"), "points",
                                      (json_int_t)json_get_number(test, "points"), "passed", 0,
                                      "ran", 0));
    count(json_object_get(tests, name), "passed", json_text_is(test, "outcome", "passed"));
    count(json_object_get(tests, name), "ran", !json_text_is(test, "outcome", "not run"));
}

/* The first line, cut between characters if it is long. */
static json_t *headline_of(const char *cause)
{
    size_t length = strcspn(cause, "\n");
    length = length < MAX_HEADLINE_LENGTH ? length : MAX_HEADLINE_LENGTH;
    while ((cause[length] & 0xc0) == 0x80)
        length--;
    return json_stringn(cause, length);
}

/* Line numbers, schedules and wrong values differ between students who made the same mistake, so
 * two failures of a test are of one kind if their first lines differ only in numbers. */
static void count_failure(struct statistics *statistics, const json_t *test, enum suite suite,
                          long student)
{
    json_auto_t *headline = headline_of(json_get_text(test, "cause"));
    AUTO_TEXT kind = {0};
    text_printf(&kind, "%d %s ", suite, json_get_text(test, "name"));
    for (const char *at = json_string_value(headline); *at; at++)
        if (!isdigit((unsigned char)*at) && *at != '-')
            text_add_bytes(&kind, at, 1);
    if (!json_object_get(statistics->failures, kind.bytes))
        json_object_set_new(statistics->failures, kind.bytes,
                            json_pack("{s:s, s:b, s:O, s:[]}", "test", json_get_text(test, "name"),
                                      "hidden", suite == SUITE_HIDDEN, "example", headline,
                                      "students"));
    json_array_append_new(
        json_object_get(json_object_get(statistics->failures, kind.bytes), "students"),
        json_integer(student));
}

void statistics_add(struct statistics *statistics, const struct work *work)
{
    statistics->weakly_isolated += json_text_is(work->record, "isolation", "weak");
    statistics->not_isolated += json_text_is(work->record, "isolation", "none");
    if (*json_get_text(work->record, "problem"))
        return;
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN; suite++) {
        EACH_TEST (test, work_run(work, suite)) {
            if (!work_counts(work, suite, test))
                continue;
            count_test(statistics->tests[suite], test);
            if (json_text_is(test, "outcome", "failed") && json_get_number(test, "points") > 0 &&
                !json_object_get(test, "same_cause_as"))
                count_failure(statistics, test, suite, work->entry - work->lab->entries);
        }
    }
}

void statistics_free(struct statistics *statistics)
{
    json_decref(statistics->tests[SUITE_SHIPPED]);
    json_decref(statistics->tests[SUITE_HIDDEN]);
    json_decref(statistics->failures);
}

static size_t students_with(const json_t *failure)
{
    return json_array_size(json_object_get(failure, "students"));
}

json_t *statistics_commonest(const struct statistics *statistics, size_t max)
{
    json_t *commonest = json_array();
    const char *kind;
    json_t *failure;
    json_object_foreach (statistics->failures, kind, failure) {
        size_t place = json_array_size(commonest);
        while (place > 0 &&
               students_with(json_array_get(commonest, place - 1)) < students_with(failure))
            place--;
        json_array_insert(commonest, place, failure);
        json_array_remove(commonest, max);
    }
    return commonest;
}
