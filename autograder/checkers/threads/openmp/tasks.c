/* Making OpenMP tasks, and waiting for them. Each runs to its end on the thread that starts it. The
 * schedule's seed decides whether one runs at once or later, and which of those that wait is next.
 */
#include "checkers/threads/scheduler/scheduler.h"
#include "checkers/threads/scheduler/strategy.h"
#include "range.h"
#include "team.h"

/* The flags that gcc passes. */
enum {
    FLAG_FINAL = 1 << 1,
    FLAG_DEPEND = 1 << 3,
    FLAG_UP = 1 << 8,
    FLAG_GRAINSIZE = 1 << 9,
    FLAG_IF = 1 << 10,
    FLAG_NOGROUP = 1 << 11,
    FLAG_STRICT = 1 << 14
};

enum {
    MAX_QUEUED_EACH = 64, /* As in libgomp, further tasks run at once. */
    AT_ONCE_ODDS = 8
};

/* A task as gcc describes it. */
struct request {
    void (*body)(void *);
    void *data;
    void (*copy)(void *, void *);
    long size;
    long alignment;
    unsigned flags;
    bool may_wait;
};

static void help_or_sleep(const char *words)
{
    if (!team_run_queued_task(team_member()->task))
        team_sleep(words);
}

static void await_dependences(const struct dependence *dependences)
{
    while (!dependences_met(dependences))
        help_or_sleep(" for the tasks that it depends on");
}

static void await_set(const struct task_set *task_set)
{
    while (task_set->unfinished > 0)
        help_or_sleep(" for its tasks to end");
    scheduler_acquire(&task_set->done);
}

static struct task *create_task(const struct request *request)
{
    scheduler_step("makes a task", NULL);
    const struct site site = model.self->site;
    void *data = scratch_allocate((size_t)request->size, (size_t)request->alignment);
    if (request->copy)
        request->copy(data, request->data);
    else if (request->size > 0)
        memcpy(data, request->data, (size_t)request->size);
    model.self->site = site;

    const struct member *member = team_member();
    struct task *parent = member->task;
    struct task *task = team_new_task();
    task->parent = parent;
    task->body = request->body;
    task->data = data;
    task->site = site;
    task->final = parent->final || (request->flags & FLAG_FINAL);
    task->settings = member->settings;
    task->captures = lifetimes_capture(data, (size_t)request->size);
    task->group = parent->group;
    parent->references++;
    parent->children.unfinished++;
    if (task->group)
        task->group->unfinished++;
    member->team->unfinished_tasks++;
    scheduler_release(&task->made);
    return task;
}

static void launch(struct task *task, bool may_wait)
{
    const struct team *team = team_member()->team;
    const bool by_choice =
        !task->dependences && !model.equal_speed && strategy_chance(AT_ONCE_ODDS) == 0;
    if (!may_wait || task->parent->final || !team->parent || by_choice ||
        team->queued > MAX_QUEUED_EACH * team->size) {
        await_dependences(task->dependences);
        team_run_task(task);
        return;
    }
    team_queue_task(task);
}

/* The last arguments are left off: a priority is only a hint, and omp_fulfill_event, without which
 * a detached task is of no use, is refused. */
RUNTIME(void, GOMP_task, void (*body)(void *), void *data, void (*copy)(void *, void *), long size,
        long alignment, bool may_wait, unsigned flags, void **clauses)
{
    ENTER("omp task");
    struct task *task =
        create_task(&(struct request){body, data, copy, size, alignment, flags, may_wait});
    if (flags & FLAG_DEPEND)
        task->dependences = dependences_add(&task->parent->addresses, clauses);
    launch(task, may_wait);
}

RUNTIME(void, GOMP_taskwait, void)
{
    ENTER("omp taskwait");
    scheduler_step("taskwait", NULL);
    await_set(&team_member()->task->children);
}

RUNTIME(void, GOMP_taskwait_depend, void **clauses)
{
    ENTER("omp taskwait");
    scheduler_step("taskwait", NULL);
    const struct dependence *dependences =
        dependences_add(&team_member()->task->addresses, clauses);
    await_dependences(dependences);
    dependences_acquire(dependences);
    dependences_release(dependences);
}

RUNTIME(void, GOMP_taskyield, void)
{
    ENTER("omp taskyield");
    scheduler_step("yields", NULL);
}

static void open_group(void)
{
    struct task *task = team_member()->task;
    struct task_set *group = SCRATCH(struct task_set);
    group->outer = task->group;
    task->group = group;
}

static void close_group(void)
{
    scheduler_step("ends the taskgroup", NULL);
    struct task *task = team_member()->task;
    await_set(task->group);
    task->group = task->group->outer;
}

RUNTIME(void, GOMP_taskgroup_start, void)
{
    ENTER("omp taskgroup");
    open_group();
}

RUNTIME(void, GOMP_taskgroup_end, void)
{
    ENTER("omp taskgroup");
    close_group();
}

/* `amount` is a grain size or a number of tasks, as the flags say. A task finds its iterations in
 * the first two words of its data. */
static void split_loop(const struct request *request, uint64_t amount, struct range range)
{
    const bool by_grain = request->flags & FLAG_GRAINSIZE;
    const bool strict = by_grain && (request->flags & FLAG_STRICT);
    if (by_grain && amount == 0)
        raise_misuse("with a grainsize of 0. The least is 1.");
    uint64_t parts = amount > 0 ? amount : (uint64_t)team_member()->team->size;
    if (by_grain)
        parts = range.count / amount + (strict ? range.count % amount > 0 : range.count < amount);
    parts = parts < range.count ? parts : range.count;

    if (!(request->flags & FLAG_NOGROUP))
        open_group();
    for (uint64_t part = 0, start = 0; part < parts; part++) {
        const uint64_t end =
            strict && part + 1 < parts ? start + amount : range_split(&range, part + 1, parts);
        struct task *task = create_task(request);
        const uint64_t bounds[] = {range_value(&range, start), range.start + end * range.step};
        memcpy(task->data, bounds, sizeof bounds);
        launch(task, request->may_wait);
        start = end;
    }
    if (!(request->flags & FLAG_NOGROUP))
        close_group();
}

RUNTIME(void, GOMP_taskloop, void (*body)(void *), void *data, void (*copy)(void *, void *),
        long size, long alignment, unsigned flags, unsigned long amount, UNUSED int priority,
        long start, long end, long step)
{
    ENTER("omp taskloop");
    split_loop(&(struct request){body, data, copy, size, alignment, flags, flags & FLAG_IF}, amount,
               range_signed(start, end, step));
}

RUNTIME(void, GOMP_taskloop_ull, void (*body)(void *), void *data, void (*copy)(void *, void *),
        long size, long alignment, unsigned flags, unsigned long amount, UNUSED int priority,
        uint64_t start, uint64_t end, uint64_t step)
{
    ENTER("omp taskloop");
    split_loop(&(struct request){body, data, copy, size, alignment, flags, flags & FLAG_IF}, amount,
               range_unsigned(flags & FLAG_UP, start, end, step));
}
