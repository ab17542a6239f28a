/* The omp_ functions that ask about the team, or set how the next one is made. */
#include "team.h"

#include <time.h>

enum {
    MAX_LEVELS = 255
};

int wrapped_clock_gettime(clockid_t clock, struct timespec *now);

#define ANSWER(name, value)                                                                        \
    RUNTIME(int, name, void)                                                                       \
    {                                                                                              \
        return value;                                                                              \
    }

ANSWER(omp_get_thread_num, team_member()->number)
ANSWER(omp_get_num_threads, team_member()->team->size)
ANSWER(omp_get_max_threads, team_member()->settings.threads)
ANSWER(omp_get_num_procs, team_machine()->cores)
ANSWER(omp_get_thread_limit, team_machine()->thread_limit)
ANSWER(omp_in_parallel, team_member()->team->active_level > 0)
ANSWER(omp_in_final, team_member()->task->final)
ANSWER(omp_get_level, team_member()->team->level)
ANSWER(omp_get_active_level, team_member()->team->active_level)
ANSWER(omp_get_dynamic, team_member()->settings.dynamic)
ANSWER(omp_get_nested, team_member()->settings.max_active_levels > 1)
ANSWER(omp_get_max_active_levels, team_member()->settings.max_active_levels)
ANSWER(omp_get_supported_active_levels, MAX_LEVELS)

/* The machine binds no thread, and has no devices or priorities. */
ANSWER(omp_get_proc_bind, 0)
ANSWER(omp_get_num_places, 0)
ANSWER(omp_get_place_num, -1)
ANSWER(omp_get_num_devices, 0)
ANSWER(omp_is_initial_device, 1)
ANSWER(omp_get_max_task_priority, 0)

RUNTIME(void, omp_set_num_threads, int threads)
{
    team_member()->settings.threads = threads > 0 ? threads : 1;
}

/* Teams then become smaller only if a test has said that the machine is busy. */
RUNTIME(void, omp_set_dynamic, int dynamic)
{
    team_member()->settings.dynamic = dynamic != 0;
}

RUNTIME(void, omp_set_nested, int nested)
{
    team_member()->settings.max_active_levels = nested ? MAX_LEVELS : 1;
}

RUNTIME(void, omp_set_max_active_levels, int levels)
{
    if (levels >= 0)
        team_member()->settings.max_active_levels = levels < MAX_LEVELS ? levels : MAX_LEVELS;
}

RUNTIME(void, omp_set_schedule, unsigned kind, int chunk)
{
    const unsigned plain = kind & INT32_MAX;
    if (plain < LOOP_STATIC || plain > LOOP_AUTO)
        return;
    team_member()->settings.loop_kind = kind;
    team_member()->settings.chunk = chunk > 0 ? chunk : plain != LOOP_STATIC;
}

RUNTIME(void, omp_get_schedule, unsigned *kind, int *chunk)
{
    *kind = team_member()->settings.loop_kind;
    *chunk = team_member()->settings.chunk;
}

static const struct member *member_at(int level)
{
    const struct member *member = team_member();
    while (member && member->team->level != level)
        member = member->team->parent;
    return member;
}

RUNTIME(int, omp_get_ancestor_thread_num, int level)
{
    return member_at(level) ? member_at(level)->number : -1;
}

RUNTIME(int, omp_get_team_size, int level)
{
    return member_at(level) ? member_at(level)->team->size : -1;
}

RUNTIME(double, omp_get_wtime, void)
{
    struct timespec now;
    wrapped_clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

RUNTIME(double, omp_get_wtick, void)
{
    return 1e-6;
}
