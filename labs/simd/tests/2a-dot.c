/* The results of dot_product. */
#include "dotting.h"
#include "results.h"

TASK(2);
CHECKER(plain);

static void try_infinite_term(size_t count, size_t place)
{
    struct trial trial = trial_start(&dotting, count, AT_END);
    arrays[0].data[place] = INFINITY;
    arrays[1].data[place] = 1;
    call_dot(&trial);
    CHECK(trial.total == INFINITY,
          "Term %zu is infinite, so expected inf, but got %g.\n"
          "Do you drop lanes by multiplying them by 0? 0 times an infinity is NaN.",
          place, isnan(trial.total) ? NAN : trial.total);
}

TEST(dot_results, 8, "dot products are right at any length and address")
{
    try_results(&dotting);
    for (size_t place = 0; place < 77; place++)
        try_infinite_term(77, place);
    try_huge_count(&dotting);
}
