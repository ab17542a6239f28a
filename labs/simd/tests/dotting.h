/* How the tests call dot_product, and what they expect. */
#ifndef DOTTING_H
#define DOTTING_H

#include "dot.h"
#include "trial.h"

/* Small quarters, never 0: every term matters, and even the longest sum is exact in any order. */
static float draw_factor(struct generator *numbers)
{
    const uint32_t bits = generator_below(numbers, 8 * 16);
    return (float)(bits % 16 + 1) / (bits < 16 ? -4.0F : 4.0F);
}

static void call_dot(void *argument)
{
    struct trial *trial = argument;
    trial->total = dot_product(trial->inputs[0], trial->inputs[1], trial->count);
}

static void check_dot(const struct trial *trial)
{
    float expected = 0;
    size_t matching = 0;
    for (size_t i = 0; i < trial->count; i++) {
        expected += trial->inputs[0][i] * trial->inputs[1][i];
        matching = expected == trial->total ? i + 1 : matching;
    }
    if (trial->total == expected)
        return;
    CHECK(fabsf(trial->total) < 1e30F,
          "Expected %.9g, got %g. That comes from outside the arrays, or a sum is uninitialised.",
          expected, isnan(trial->total) ? NAN : trial->total);
    CHECK(matching % 4 != 0 || (matching == 0 && trial->total != 0),
          "Expected %.9g, got %.9g: the sum of the first %zu terms only.\n"
          "Do you finish the floats after the last whole vector?",
          expected, trial->total, matching);
    CHECK(false,
          "Expected %.9g, got %.9g. These inputs are exact in any order, so it is not rounding.\n"
          "Is each term added once, and each lane of each accumulator?",
          expected, trial->total);
}

static const struct kernel dotting = {"dot_product", {"a", "b"}, draw_factor, call_dot, check_dot};

static inline void try_infinite_terms(void)
{
    const size_t count = 77;
    for (size_t place = 0; place < count; place++) {
        struct trial trial = trial_start(&dotting, count, AT_END);
        arrays[0].data[place] = INFINITY;
        arrays[1].data[place] = 1;
        call_dot(&trial);
        CHECK(trial.total == INFINITY,
              "Term %zu is infinite, so expected inf, but got %g.\n"
              "Do you drop lanes by multiplying them by 0? 0 times an infinity is NaN.",
              place, isnan(trial.total) ? NAN : trial.total);
    }
}

#endif
