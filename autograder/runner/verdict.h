/* Turns what was seen of a test into its outcome, and the words that explain it. */
#ifndef LABKIT_VERDICT_H
#define LABKIT_VERDICT_H

#include "outcome.h"
#include "watch.h"

/* Where the machine may be to blame, the test is not run. `is_repeat` says that it was so before,
 * which settles some doubts against the student's code. */
struct outcome verdict_reach(const struct options *options, const struct test *test,
                             const struct observation *seen, bool is_repeat);

#endif
