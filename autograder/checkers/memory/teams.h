/* The size of OpenMP's teams in a test under CHECKER(memory), and words for it. */
#ifndef LABKIT_TEAMS_H
#define LABKIT_TEAMS_H

#include "counts.h"

#include <stdio.h>

static int team_offered;
static int team_granted;
static int largest_team; /* For the test to raise. It is 0 after each offer. */

static inline void grant_team(int offered, int granted)
{
    memory_grant_threads(offered, granted);
    team_offered = offered;
    team_granted = granted;
    largest_team = 0;
}

static inline void offer_team(int threads)
{
    grant_team(threads, threads);
}

/* For check_trying. The result lasts until the next call. */
static inline const char *the_team(void)
{
    static char text[80];
    snprintf(text, sizeof text,
             team_granted < team_offered ? "a team of %d, though omp_get_max_threads() is %d"
                                         : "a team of %d",
             team_granted, team_offered);
    return text;
}

#endif
