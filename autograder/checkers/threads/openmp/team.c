/* Teams of threads: parallel regions, barriers, and running the tasks that a team has queued. */
#include "team.h"

#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/drawing/lanes.h"
#include "checkers/threads/scheduler/scheduler.h"
#include "checkers/threads/scheduler/strategy.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    USUAL_CORES = 4,
    LARGE_TEAM_STEPS = 200000,
    MAX_REAL_TEAM = 32,
    LARGEST_TEAM = 1000,
    LARGEST_TEAM_SEED = 256 /* It is slow, so it waits until the cheaper schedules have run. */
};

static struct openmp_machine machine;
static unsigned pool_size;
static struct task *spare;
uint64_t team_phase;
uint64_t team_count;

/* Each splits a static loop at other places. */
static const int large_teams[] = {256, 61, 199, 101, 241, 151};

/* A program may have arrays for only so many threads, so nothing but a race counts. */
static int start_large_team(int size)
{
    model.record->only_races = true;
    model.plan.step_limit = MIN(model.plan.step_limit, model.steps + LARGE_TEAM_STEPS);
    return context_step_cost() > 1 ? MIN(size, MAX_REAL_TEAM) : size;
}

/* Iterations that share a thread cannot race, so a program meets teams of several sizes. */
static int cores_for_program(void)
{
    const char *given = getenv("OMP_NUM_THREADS");
    const long count = given ? strtol(given, NULL, 10) : 0;
    if (count > 0)
        return count < MAX_THREADS ? (int)count : MAX_THREADS;
    const uint64_t seed = model.plan.seed;
    if (model.equal_speed)
        return USUAL_CORES;
    if (seed % 8 == 0 && seed / 8 - 1 < sizeof large_teams / sizeof *large_teams)
        return start_large_team(large_teams[seed / 8 - 1]);
    if (seed == LARGEST_TEAM_SEED)
        return start_large_team(LARGEST_TEAM);
    return seed % 8 == 4 ? 2 : seed % 8 == 6 ? 3 : USUAL_CORES;
}

struct openmp_machine *team_machine(void)
{
    if (machine.cores == 0)
        machine = (struct openmp_machine){model.plan.is_program ? cores_for_program() : USUAL_CORES,
                                          INT32_MAX, INT32_MAX};
    return &machine;
}

struct task *team_new_task(void)
{
    struct task *task = spare ? spare : SCRATCH(struct task);
    spare = task->next;
    task->made = clock_cleared(task->made);
    task->children.done = clock_cleared(task->children.done);
    *task =
        (struct task){.references = 1, .children.done = task->children.done, .made = task->made};
    return task;
}

void team_drop_task(struct task *task)
{
    for (; task && --task->references == 0; task = task->parent) {
        task->next = spare;
        spare = task;
    }
}

void team_open_group(struct member *member, const struct reductions *reductions)
{
    struct task_set *group = SCRATCH(struct task_set);
    *group = (struct task_set){.outer = member->task->group, .reductions = reductions};
    member->task->group = group;
}

static struct member *add_member(struct team *team, int number, struct settings settings)
{
    struct member *member = SCRATCH(struct member);
    *member = (struct member){.team = team, .number = number, .settings = settings};
    member->task = team_new_task();
    return member;
}

struct member *team_member(void)
{
    if (!model.self)
        ENTER("an OpenMP call");
    struct member **member = &model.self->member;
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

/* For a thread that could start any task. */
static void sleep_idle(const char *words)
{
    model.self->awaited_words = words;
    scheduler_sleep(WAIT_TEAM, &team_member()->team->queue, NEVER);
}

void team_wake(const struct team *team)
{
    progress_made();
    scheduler_wake_all(team);
}

static void wake_idle(const struct team *team)
{
    progress_made();
    scheduler_wake_all(&team->queue);
}

void team_queue_task(struct task *task)
{
    struct team *team = team_member()->team;
    task->next = team->queue;
    team->queue = task;
    team->queued++;
    team_wake(team);
    scheduler_offer(&team->queue);
}

static void leave_set(struct task_set *task_set)
{
    scheduler_release(&task_set->done);
    task_set->unfinished--;
}

void team_run_task(struct task *task)
{
    struct thread *self = model.self;
    struct member *member = team_member();
    struct task *interrupted = member->task;
    const struct site site = self->site;
    const char *frame = self->frame;
    const struct settings settings = member->settings;

    model_add_event("runs the task", task->site);
    if (model.is_drawn)
        lanes_amend((struct trace_event){.what = "runs task",
                                         .shows_value = true,
                                         .value = task->number,
                                         .from = task->drawn_at});
    scheduler_acquire(&task->made);
    dependences_acquire(task->dependences);
    member->task = task;
    member->settings = task->settings;
    const bool was_in_task = self->in_task;
    self->in_task = true;
    lifetimes_run_task(task->captures, task->body, task->data);
    self->in_task = was_in_task;
    member->settings = settings;
    self->site = site;
    self->frame = frame;
    progress_made();
    scheduler_step(NULL, NULL);
    member->task = interrupted;
    if (model.is_drawn)
        lanes_add((struct trace_event){.what = "ends task",
                                       .shows_value = true,
                                       .value = task->number,
                                       .code = task->site.address});

    dependences_release(task->dependences);
    leave_set(&task->parent->children);
    if (task->group)
        leave_set(task->group);
    scheduler_release(&member->team->done);
    if (--member->team->unfinished_tasks == 0 || task->dependences)
        wake_idle(member->team);
    team_wake(member->team);
    team_drop_task(task);
}

static bool descends_from(const struct task *task, const struct task *ancestor)
{
    while (task && task != ancestor)
        task = task->parent;
    return task != NULL;
}

/* A thread in the midst of a task may start only that task's descendants. On cores of equal speed,
 * it takes the newest of those, and a thread with nothing else to do the oldest, as is usual. */
bool team_run_queued_task(const struct task *ancestor)
{
    struct team *team = team_member()->team;
    struct task **chosen = NULL;
    uint32_t count = 0;
    for (struct task **link = &team->queue; *link; link = &(*link)->next) {
        if (!dependences_met((*link)->dependences) || (ancestor && !descends_from(*link, ancestor)))
            continue;
        count++;
        if (model.equal_speed ? !ancestor || count == 1 : strategy_chance(count) == 0)
            chosen = link;
    }
    if (!chosen)
        return false;
    struct task *task = *chosen;
    *chosen = task->next;
    team->queued--;
    team_run_task(task);
    return true;
}

void team_check_same(const char *what, const struct thread *first, const char *verb,
                     struct site site)
{
    const struct thread *self = model.self;
    if (site.address != self->site.address)
        fault_raise_as(FINDING_MISUSE, site.address ^ self->site.address,
                       "Misuse: two threads of a team are at different %s. All must meet "
                       "the same barriers,\nloops, sections and singles, in the same order:\n%s%s",
                       what, describe_thread(first, verb, site, ""),
                       describe_thread(self, "arrives", self->site, ""));
}

void team_barrier(void)
{
    scheduler_step("barrier", NULL);
    struct team *team = team_member()->team;
    if (team_member()->task->parent)
        fault_raise(FINDING_MISUSE, "Misuse: a task meets a barrier at %s. Use taskwait.\n    %s\n",
                    mark_site(model.self->site), mark_source(model.self->site.address));
    if (team->arrived == 0) {
        team->first_arrival = model.self;
        team->barrier_site = model.self->site;
    }
    team_check_same("barriers", team->first_arrival, "waits", team->barrier_site);
    const uint64_t passed = team->barriers_passed;
    scheduler_release(&team->done);
    team->arrived++;
    while (team->barriers_passed == passed) {
        if (team->arrived == team->size && team->unfinished_tasks == 0) {
            clock_join(&team->passed, &team->done);
            team->arrived = 0;
            team->barriers_passed++;
            team_phase += team->active_level == 1 && team->size > 1;
            wake_idle(team);
        } else if (!team_run_queued_task(NULL)) {
            sleep_idle(" for the rest of its team to come to this barrier");
        }
    }
    scheduler_acquire(&team->passed);
}

static void run_region(struct team *team)
{
    struct thread *self = model.self;
    scheduler_acquire(&team->started);
    if (model.is_drawn)
        lanes_add((struct trace_event){.what = "begins its part",
                                       .code = team->site.address,
                                       .from = self->member->number > 0 ? team->drawn_at : 0});
    team->body(team->data);

    self->site = team->site;
    self->frame = __builtin_dwarf_cfa();
    scheduler_step("ends its part", NULL);
    scheduler_release(&team->done);
    if (++team->finished == team->size)
        wake_idle(team);
    while (team->finished < team->size || team->unfinished_tasks > 0)
        if (!team_run_queued_task(NULL))
            sleep_idle(", having come to the end of that region");
}

static void *run_pool_thread(void *unused)
{
    struct thread *self = model.self;
    for (;;) {
        while (!self->member)
            scheduler_sleep(WAIT_POOL, NULL, NEVER);
        run_region(self->member->team);
        self->member = NULL;
        scheduler_wake_all(&pool_size);
    }
    return unused;
}

/* Threads are used again in the same order, so that threadprivate variables keep their values. */
static struct thread *take_from_pool(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++) {
        if (model.threads[i].pooled && !model.threads[i].member) {
            thread_wake(&model.threads[i], WOKEN);
            return &model.threads[i];
        }
    }
    char name[THREAD_NAME_SIZE];
    snprintf(name, sizeof name, "omp thread %u", ++pool_size % MAX_THREADS);
    struct thread *thread = scheduler_spawn(name, run_pool_thread, NULL, 0);
    thread->call = "omp parallel";
    thread->pooled = true;
    return thread;
}

static void await_return_to_pool(const struct team *team)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        while (model.threads[i].pooled && i != model.self->id && model.threads[i].member &&
               model.threads[i].member->team == team)
            scheduler_sleep(WAIT_POOL, &pool_size, NEVER);
}

static int size_for(const struct member *parent, unsigned asked)
{
    if ((int)asked < 0)
        fault_raise(FINDING_MISUSE, "Misuse: the region at %s asks for %d threads.\n",
                    mark_site(model.self->site), (int)asked);
    if (parent->team->active_level >= parent->settings.max_active_levels)
        return 1;
    const int wanted = asked > 0 ? (int)asked : parent->settings.threads;
    const int allowed = MIN(wanted, team_machine()->thread_limit);
    return parent->settings.dynamic ? MIN(allowed, team_machine()->idle_cores) : allowed;
}

void team_run(void (*body)(void *), void *data, unsigned threads,
              void (*prepare)(struct member *, const void *), const void *argument)
{
    struct thread *self = model.self;
    struct member *parent = team_member();
    if (model.thread_count == pool_size + 1 && !parent->team->parent)
        model.record->first_relevant = model.record->event_count;
    scheduler_step("starts a team", NULL);
    struct team *team = SCRATCH(struct team);
    team->size = size_for(parent, threads);
    team->level = parent->team->level + 1;
    team->active_level = parent->team->active_level + (team->size > 1);
    team->body = body;
    team->data = data;
    team->site = self->site;
    team->parent = parent;
    scheduler_release(&team->started);

    const bool was_alone = model.is_alone;
    model.is_alone &= team->size == 1;
    const bool outermost = team->active_level == 1 && team->size > 1;
    if (outermost && self->id == 0)
        snprintf(model.record->names[0], THREAD_NAME_SIZE, "omp thread 0");
    if (model.is_drawn)
        team->drawn_at = lanes_amend((struct trace_event){
            .what = "starts a team of", .shows_value = true, .value = team->size});
    team_phase += outermost;
    team_count += team->size > 1;
    for (int number = 0; number < team->size; number++) {
        struct member *member = add_member(team, number, parent->settings);
        (number == 0 ? self : take_from_pool())->member = member;
        if (prepare)
            prepare(member, argument);
    }
    progress_made();
    run_region(team);
    await_return_to_pool(team);
    scheduler_acquire(&team->done);
    if (model.is_drawn)
        lanes_add((struct trace_event){
            .what = "ends the region",
            .code = team->site.address,
            .detail = "The whole team has ended its work, so this thread goes on alone."});
    self->member = parent;
    model.is_alone = was_alone && model.thread_count == pool_size + 1;
    team_phase += outermost;
}

RUNTIME(void, GOMP_parallel, void (*body)(void *), void *data, unsigned threads,
        UNUSED unsigned flags)
{
    ENTER("omp parallel");
    team_run(body, data, threads, NULL, NULL);
}

static void join_reductions(struct member *member, const void *argument)
{
    struct reductions *reductions = *(struct reductions *const *)argument;
    if (member->number == 0)
        reductions_allocate(reductions, member->team->size);
    team_open_group(member, reductions);
}

/* The data starts with a pointer to the reductions. Returns the size of the team. */
RUNTIME(unsigned, GOMP_parallel_reductions, void (*body)(void *), void *data, unsigned threads)
{
    ENTER("omp parallel");
    const int size = size_for(team_member(), threads);
    team_run(body, data, threads, join_reductions, data);
    return (unsigned)size;
}

RUNTIME(void, GOMP_barrier, void)
{
    ENTER("omp barrier");
    team_barrier();
}
