/* What a result was graded against. */
#include "basis.h"

#include <stdlib.h>
#include <string.h>

struct basis basis_of(const json_t *record)
{
    const json_t *run = json_object_get(record, "problem") ? NULL : json_object_get(record, "run");
    const json_t *tests = json_object_get(run, "tests");
    struct text weights = {0};
    for (size_t i = 0; i < json_array_size(tests); i++)
        text_printf(&weights, "%s %ld ", member_text(json_array_get(tests, i), "name"),
                    member_number(json_array_get(tests, i), "points"));
    return (struct basis){
        text_release(&weights), text_format("%s", member_text(run, "digest")),
        text_format("%s", member_text(json_object_get(record, "hidden_run"), "digest")),
        text_format("%s", member_text(record, "graded_at"))};
}

void basis_free(struct basis *basis)
{
    free(basis->weights);
    free(basis->shipped);
    free(basis->hidden);
    free(basis->graded_at);
}

static bool differ(const char *one, const char *other)
{
    return *one && *other && strcmp(one, other) != 0;
}

enum likeness basis_compare(const struct basis *one, const struct basis *other, bool with_hidden)
{
    if (differ(one->weights, other->weights) || differ(one->shipped, other->shipped) ||
        (with_hidden && differ(one->hidden, other->hidden)))
        return OTHER_TESTS;
    return !*one->shipped == !*other->shipped ? SAME_TESTS : SAME_WEIGHTS;
}
