/* How the tests call the two filters, and what they expect. */
#ifndef FILTERING_H
#define FILTERING_H

#include "filter.h"
#include "trial.h"

/* Half are above 0. Some are not finite, and some equal a limit that trial.h uses. */
static float draw_value(struct generator *numbers)
{
    static const float special[] = {NAN, INFINITY, -INFINITY, 0.5F, -20.25F, 30};
    const uint32_t kind = generator_below(numbers, 40);
    return kind < sizeof special / sizeof *special ? special[kind]
                                                   : (float)generator_below(numbers, 800) / 4 - 100;
}

static void call_zero(void *argument)
{
    const struct trial *trial = argument;
    zero_unless_above(trial->output, trial->inputs[0], trial->count, trial->limit);
}

static const char *diagnose_zero(float value, float got, float limit)
{
    if (isnan(got) && isinf(value))
        return "\nDid you multiply? 0 times an infinity is NaN. Use the bits of a mask.";
    if (isnan(got) && !isnan(value))
        return "\nDid you store the mask? A float with all its bits set is a NaN.";
    if (isnan(value))
        return "\nA NaN fails `>` and `<=` alike, and 0 times a NaN is NaN.";
    return value == limit ? "\nA value that equals the limit does not pass." : "";
}

static void check_zero(const struct trial *trial)
{
    for (size_t i = 0; i < trial->count; i++) {
        const float value = trial->inputs[0][i], got = trial->output[i];
        const float expected = value > trial->limit ? value : 0;
        if (got != expected) {
            check_written("out", trial, i);
            CHECK(false, "values[%zu] is %g and the limit %g, so out[%zu] should be %g, not %g.%s",
                  i, value, trial->limit, i, expected, isnan(got) ? NAN : got,
                  diagnose_zero(value, got, trial->limit));
        }
    }
}

static void call_keep(void *argument)
{
    struct trial *trial = argument;
    trial->length = keep_above(trial->output, trial->inputs[0], trial->count, trial->limit);
}

static void check_keep(const struct trial *trial)
{
    size_t passing = 0;
    for (size_t i = 0; i < trial->count; i++)
        if (trial->inputs[0][i] > trial->limit)
            passing++;
    CHECK(trial->length == passing, "It returned %zu, but the values above %g number %zu.%s",
          trial->length, trial->limit, passing,
          trial->length > passing ? "\nNeither a NaN nor the limit itself passes." : "");

    const float *got = trial->output;
    for (size_t i = 0; i < trial->count; i++) {
        if (trial->inputs[0][i] > trial->limit) {
            CHECK(*got == trial->inputs[0][i],
                  "kept[%td] should be values[%zu], which is %g, but %s %g.\n"
                  "The number returned is right. Does each value go to the first free place?",
                  got - trial->output, i, trial->inputs[0][i],
                  is_poison(got, 1) ? "was never set, and holds" : "is", *got);
            got++;
        }
    }
}

static const struct kernel zeroing = {
    "zero_unless_above", {"values", NULL, "out"}, draw_value, call_zero, check_zero};
static const struct kernel keeping = {
    "keep_above", {"values", NULL, "kept"}, draw_value, call_keep, check_keep};

#endif
