/* What the class's records of one lab add up to. */
#include "tally.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_HEADLINE_LENGTH = 200
};

struct tally tally_start(void)
{
    return (struct tally){.tests = {json_object(), json_object()}, .failures = json_object()};
}

static void count(json_t *counts, const char *key, bool counts_here)
{
    json_t *number = json_object_get(counts, key);
    json_integer_set(number, json_integer_value(number) + counts_here);
}

static void count_test(json_t *tests, const json_t *test)
{
    const char *name = member_text(test, "name");
    if (!json_object_get(tests, name))
        json_object_set_new(
            tests, name,
            json_pack("{s:s, s:I, s:i, s:i}", "description", member_text(test, "description"),
                      "points", (json_int_t)member_number(test, "points"), "passed", 0, "ran", 0));
    count(json_object_get(tests, name), "passed", member_is(test, "outcome", "passed"));
    count(json_object_get(tests, name), "ran", !member_is(test, "outcome", "not run"));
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
static void count_failure(struct tally *tally, const json_t *test, enum suite suite, long student)
{
    json_t *headline = headline_of(member_text(test, "cause"));
    struct text kind = {0};
    text_printf(&kind, "%d %s ", suite, member_text(test, "name"));
    for (const char *at = json_string_value(headline); *at; at++)
        if (!isdigit((unsigned char)*at) && *at != '-')
            text_add_bytes(&kind, at, 1);
    if (!json_object_get(tally->failures, kind.bytes))
        json_object_set_new(tally->failures, kind.bytes,
                            json_pack("{s:s, s:b, s:O, s:[]}", "test", member_text(test, "name"),
                                      "hidden", suite == SUITE_HIDDEN, "example", headline,
                                      "students"));
    json_array_append_new(json_object_get(json_object_get(tally->failures, kind.bytes), "students"),
                          json_integer(student));
    text_free(&kind);
    json_decref(headline);
}

void tally_add(struct tally *tally, const struct work *work)
{
    tally->weakly_isolated += member_is(work->record, "isolation", "weak");
    tally->not_isolated += member_is(work->record, "isolation", "none");
    if (*member_text(work->record, "problem"))
        return;
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN; suite++) {
        EACH_TEST (test, work_run(work, suite)) {
            if (!work_counts(work, suite, test))
                continue;
            count_test(tally->tests[suite], test);
            if (member_is(test, "outcome", "failed") && member_number(test, "points") > 0 &&
                !json_object_get(test, "same_cause_as"))
                count_failure(tally, test, suite, work->entry - work->lab->entries);
        }
    }
}

void tally_free(struct tally *tally)
{
    json_decref(tally->tests[SUITE_SHIPPED]);
    json_decref(tally->tests[SUITE_HIDDEN]);
    json_decref(tally->failures);
}

static size_t students_with(const json_t *failure)
{
    return json_array_size(json_object_get(failure, "students"));
}

json_t *tally_commonest(const struct tally *tally, size_t most)
{
    json_t *commonest = json_array();
    const char *kind;
    json_t *failure;
    json_object_foreach (tally->failures, kind, failure) {
        size_t place = json_array_size(commonest);
        while (place > 0 &&
               students_with(json_array_get(commonest, place - 1)) < students_with(failure))
            place--;
        json_array_insert(commonest, place, failure);
        json_array_remove(commonest, most);
    }
    return commonest;
}
