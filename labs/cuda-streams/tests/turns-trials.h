/* What the tests of task 4 try. */
#ifndef TURNS_TRIALS_H
#define TURNS_TRIALS_H

#include "trials.h"

static const struct method IN_TURNS = {"pipeline_in_turns", pipeline_in_turns, "It has returned"};

static void try_turns_right(void)
{
    expect_awkward_jobs(&IN_TURNS);
    expect_some_overlap(&IN_TURNS);
    expect_nothing_left();
    expect_huge_jobs(&IN_TURNS);
}

static void try_turns_overlap(void)
{
    expect_target(&IN_TURNS);
}

#endif
