/* The teams on which histogram and fill are tried. */
#ifndef TEAMS_H
#define TEAMS_H

#include "check.h"
#include "checkers/core/huge.h"
#include "checkers/memory/counts.h"
#include "labkit_helpers.h"

enum {
    LARGE_COUNT = 100003
};

/* Cut to 32 bits, this is 10. */
#define HUGE_COUNT (((size_t)1 << 32) + 10)

static const struct {
    int wanted, granted;
} small_teams[] = {{1, 1}, {2, 2}, {4, 4}, {11, 11}, {5, 3}};

static inline void check_default_team(const char *function, int used, int offered)
{
    CHECK(used == offered,
          "%s ran on a team of %d, but the default size is %d. Leave the size to OpenMP:\n"
          "use neither num_threads nor omp_set_num_threads.",
          function, used, offered);
}

#endif
