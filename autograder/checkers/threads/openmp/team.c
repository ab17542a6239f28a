/* Parallel regions, their threads, and barriers. */
#include "team.h"

#include "checkers/threads/model/describe.h"
#include "checkers/threads/model/progress.h"
#include "checkers/threads/model/scheduler.h"
#include "tasks.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_CORES = 4
};

static struct openmp_machine machine;
static struct member *members[MAX_THREADS]; /* By thread. NULL for one that has no work. */
static bool pooled[MAX_THREADS];
static unsigned pool_size;
static uint64_t phase;
static uint64_t team_total;

/* Iterations that share a thread cannot race, so a program meets teams of several sizes. */
static int cores_for_program(void)
{
    const char *given = getenv("OMP_NUM_THREADS");
    const long count = given ? strtol(given, NULL, 10) : 0;
    if (count > 0)
        return count < MAX_THREADS ? (int)count : MAX_THREADS;
    return model.plan.seed % 8 == 4 ? 2 : model.plan.seed % 8 == 6 ? 3 : USUAL_CORES;
}

struct openmp_machine *team_machine(void)
{
    if (machine.cores == 0)
        machine = (struct openmp_machine){model.plan.is_program ? cores_for_program() : USUAL_CORES,
                                          INT32_MAX};
    return &machine;
}

uint64_t team_phase(void)
{
    return phase;
}

uint64_t team_count(void)
{
    return team_total;
}

static struct member *add_member(struct team *team, int number, struct settings settings)
{
    struct member *member = SCRATCH(struct member);
    *member = (struct member){.team = team, .number = number, .settings = settings};
    member->task = tasks_new();
    return member;
}

struct member *team_member(void)
{
    if (!model.self)
        ENTER("an OpenMP call");
    struct member **member = &members[model.self->id];
    if (!*member) {
        struct team *alone = SCRATCH(struct team);
        alone->size = 1;
        *member = add_member(alone, 0,
                             (struct settings){team_machine()->cores, 1, false, LOOP_DYNAMIC, 1});
    }
    return *member;
}

void team_sleep(const char *words)
{
    model.self->awaited_words = words;
    scheduler_sleep(WAIT_TEAM, team_member()->team, NEVER);
}

void team_wake(const struct team *team)
{
    progress_news();
    scheduler_wake_all(team);
}

static void check_same_barrier(struct team *team)
{
    const struct thread *self = model.self;
    if (team->arrived == 0) {
        team->first_arrival = self;
        team->barrier_site = self->site;
    } else if (team->barrier_site.address != self->site.address) {
        fault_raise_as(FINDING_MISUSE, team->barrier_site.address ^ self->site.address,
                       "Misuse: two threads of a team are at different barriers. All must meet "
                       "the same barriers,\nloops, sections and singles, in the same order:\n%s%s",
                       describe_thread(team->first_arrival, "waits", team->barrier_site, ""),
                       describe_thread(self, "arrives", self->site, ""));
    }
}

void team_barrier(void)
{
    scheduler_step("barrier", NULL);
    struct team *team = team_member()->team;
    if (tasks_in_explicit())
        fault_raise(FINDING_MISUSE, "Misuse: a task meets a barrier at %s. Use taskwait.\n    %s\n",
                    mark_site(model.self->site), mark_source(model.self->site.address));
    check_same_barrier(team);
    const uint64_t passed = team->barriers_passed;
    scheduler_release(&team->done);
    team->arrived++;
    while (team->barriers_passed == passed) {
        if (team->arrived == team->size && team->unfinished_tasks == 0) {
            team->passed = team->done;
            team->arrived = 0;
            team->barriers_passed++;
            phase += team->active_level == 1 && team->size > 1;
            team_wake(team);
        } else if (!tasks_run_any()) {
            team_sleep(" for the rest of its team to come to this barrier");
        }
    }
    scheduler_acquire(&team->passed);
}

static void take_part(struct team *team)
{
    struct thread *self = model.self;
    scheduler_acquire(&team->opened);
    team->body(team->data);

    self->site = team->site;
    self->frame = __builtin_dwarf_cfa();
    scheduler_step("ends its part", NULL);
    scheduler_release(&team->done);
    if (++team->finished == team->size)
        team_wake(team);
    while (team->finished < team->size || team->unfinished_tasks > 0)
        if (!tasks_run_any())
            team_sleep(", having come to the end of that region");
}

static void *serve(void *unused)
{
    const struct thread *self = model.self;
    for (;;) {
        while (!members[self->id])
            scheduler_sleep(WAIT_POOL, NULL, NEVER);
        take_part(members[self->id]->team);
        members[self->id] = NULL;
        scheduler_wake_all(pooled);
    }
    return unused;
}

/* Threads are used again in the same order, so that threadprivate variables keep their values. */
static struct thread *hire(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++) {
        if (pooled[i] && !members[i]) {
            scheduler_wake(&model.threads[i], WOKEN);
            return &model.threads[i];
        }
    }
    char name[THREAD_NAME_SIZE];
    snprintf(name, sizeof name, "omp thread %u", ++pool_size % 1000);
    struct thread *thread = scheduler_spawn(name, serve, NULL);
    thread->call = "omp parallel";
    pooled[thread->id] = true;
    return thread;
}

static void await_return_to_pool(const struct team *team)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        while (pooled[i] && i != model.self->id && members[i] && members[i]->team == team)
            scheduler_sleep(WAIT_POOL, pooled, NEVER);
}

static int size_for(const struct member *opener, unsigned asked)
{
    if ((int)asked < 0)
        fault_raise(FINDING_MISUSE, "Misuse: the region at %s asks for %d threads.\n",
                    mark_site(model.self->site), (int)asked);
    if (opener->team->active_level >= opener->settings.most_active_levels)
        return 1;
    const int wanted = asked > 0 ? (int)asked : opener->settings.threads;
    return wanted < team_machine()->thread_limit ? wanted : team_machine()->thread_limit;
}

void team_run(void (*body)(void *), void *data, unsigned threads,
              void (*prepare)(struct member *, const void *), const void *argument)
{
    const struct thread *self = model.self;
    struct member *opener = team_member();
    if (model.thread_count == pool_size + 1 && !opener->team->opener)
        model.record->first_relevant = model.record->event_count;
    scheduler_step("starts a team", NULL);
    struct team *team = SCRATCH(struct team);
    team->size = size_for(opener, threads);
    team->level = opener->team->level + 1;
    team->active_level = opener->team->active_level + (team->size > 1);
    team->body = body;
    team->data = data;
    team->site = self->site;
    team->opener = opener;
    scheduler_release(&team->opened);

    const bool outermost = team->active_level == 1 && team->size > 1;
    if (outermost && self->id == 0)
        snprintf(model.record->names[0], THREAD_NAME_SIZE, "omp thread 0");
    phase += outermost;
    team_total += team->size > 1;
    for (int number = 0; number < team->size; number++) {
        struct member *member = add_member(team, number, opener->settings);
        members[number == 0 ? self->id : hire()->id] = member;
        if (prepare)
            prepare(member, argument);
    }
    progress_news();
    take_part(team);
    await_return_to_pool(team);
    scheduler_acquire(&team->done);
    members[self->id] = opener;
    phase += outermost;
}

RUNTIME(void, GOMP_parallel, void (*body)(void *), void *data, unsigned threads, unsigned flags)
{
    ENTER("omp parallel");
    (void)flags;
    team_run(body, data, threads, NULL, NULL);
}

RUNTIME(void, GOMP_barrier, void)
{
    ENTER("omp barrier");
    team_barrier();
}
