/* OpenMP tasks. Each runs to its end on the thread that starts it. The schedule's seed decides
 * whether one runs at once or later, and which of those that wait is next. */
#include "tasks.h"

#include "checkers/threads/model/describe.h"
#include "checkers/threads/model/progress.h"
#include "checkers/threads/model/scheduler.h"
#include "checkers/threads/model/strategy.h"
#include "dependences.h"
#include "loans.h"
#include "range.h"
#include "team.h"

#include <string.h>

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

/* Tasks that something waits for together: a task's children, or a taskgroup. */
struct brood {
    struct brood *outer; /* For a taskgroup. */
    int unfinished;
    struct clock done;
};

struct task {
    struct task *next; /* In the team's queue, or among the spare ones. */
    struct task *parent;
    int holders; /* Itself until it ends, and each child that is still held. */
    void (*body)(void *);
    void *data;
    struct site site;
    bool final;
    struct settings settings;
    struct loan *loans;
    struct brood *group;
    struct dependence *dependences;
    struct address *addresses;
    struct brood children;
    struct clock made;
};

/* A task as gcc describes it. */
struct order {
    void (*body)(void *);
    void *data;
    void (*copy)(void *, void *);
    long size;
    long alignment;
    unsigned flags;
    bool may_wait;
};

static struct task *spare;

struct task *tasks_new(void)
{
    struct task *task = spare ? spare : SCRATCH(struct task);
    spare = task->next;
    memset(task, 0, sizeof *task);
    task->holders = 1;
    return task;
}

static void let_go(struct task *task)
{
    for (; task && --task->holders == 0; task = task->parent) {
        task->next = spare;
        spare = task;
    }
}

bool tasks_in_explicit(void)
{
    return team_member()->task->parent != NULL;
}

bool tasks_in_final(void)
{
    return team_member()->task->final;
}

static void leave_brood(struct brood *brood)
{
    scheduler_release(&brood->done);
    brood->unfinished--;
}

static void run(struct task *task)
{
    struct thread *self = model.self;
    struct member *member = team_member();
    struct task *interrupted = member->task;
    const struct site site = self->site;
    const char *frame = self->frame;
    const struct settings settings = member->settings;

    scheduler_add_event("runs the task", task->site);
    scheduler_acquire(&task->made);
    dependences_acquire(task->dependences);
    member->task = task;
    member->settings = task->settings;
    const bool was_in_task = self->in_task;
    self->in_task = true;
    loans_run(task->loans, task->body, task->data);
    self->in_task = was_in_task;
    member->settings = settings;
    self->site = site;
    self->frame = frame;
    progress_news();
    scheduler_step(NULL, NULL);
    member->task = interrupted;

    dependences_release(task->dependences);
    leave_brood(&task->parent->children);
    if (task->group)
        leave_brood(task->group);
    scheduler_release(&member->team->done);
    member->team->unfinished_tasks--;
    team_wake(member->team);
    let_go(task);
}

static bool descends_from(const struct task *task, const struct task *ancestor)
{
    while (task && task != ancestor)
        task = task->parent;
    return task != NULL;
}

/* A thread in the midst of a task may start only that task's descendants. When time is kept, it
 * takes the newest of those, and a thread with nothing else to do the oldest, as is usual. */
static bool run_one(const struct task *ancestor)
{
    struct team *team = team_member()->team;
    struct task **chosen = NULL;
    uint32_t count = 0;
    for (struct task **link = &team->queue; *link; link = &(*link)->next) {
        if (!dependences_met((*link)->dependences) || (ancestor && !descends_from(*link, ancestor)))
            continue;
        count++;
        if (strategy_keeps_time() ? !ancestor || count == 1 : strategy_chance(count) == 0)
            chosen = link;
    }
    if (!chosen)
        return false;
    struct task *task = *chosen;
    *chosen = task->next;
    team->queued--;
    run(task);
    return true;
}

bool tasks_run_any(void)
{
    return run_one(NULL);
}

static void help_or_sleep(const char *words)
{
    if (!run_one(team_member()->task))
        team_sleep(words);
}

static void await_dependences(const struct dependence *dependences)
{
    while (!dependences_met(dependences))
        help_or_sleep(" for the tasks that it depends on");
}

static void await_brood(const struct brood *brood)
{
    while (brood->unfinished > 0)
        help_or_sleep(" for its tasks to end");
    scheduler_acquire(&brood->done);
}

static struct task *make(const struct order *order)
{
    scheduler_step("makes a task", NULL);
    const struct site site = model.self->site;
    void *data = model_scratch((size_t)order->size, (size_t)order->alignment);
    if (order->copy)
        order->copy(data, order->data);
    else if (order->size > 0)
        memcpy(data, order->data, (size_t)order->size);
    model.self->site = site;

    const struct member *member = team_member();
    struct task *parent = member->task;
    struct task *task = tasks_new();
    task->parent = parent;
    task->body = order->body;
    task->data = data;
    task->site = site;
    task->final = parent->final || (order->flags & FLAG_FINAL);
    task->settings = member->settings;
    task->loans = loans_open(data, (size_t)order->size);
    task->group = parent->group;
    parent->holders++;
    parent->children.unfinished++;
    if (task->group)
        task->group->unfinished++;
    member->team->unfinished_tasks++;
    scheduler_release(&task->made);
    return task;
}

static void launch(struct task *task, bool may_wait)
{
    struct team *team = team_member()->team;
    const bool by_choice =
        !task->dependences && !strategy_keeps_time() && strategy_chance(AT_ONCE_ODDS) == 0;
    if (!may_wait || task->parent->final || !team->opener || by_choice ||
        team->queued > MAX_QUEUED_EACH * team->size) {
        await_dependences(task->dependences);
        run(task);
        return;
    }
    task->next = team->queue;
    team->queue = task;
    team->queued++;
    team_wake(team);
}

/* The last arguments are left off: a priority is only a hint, and omp_fulfill_event, without which
 * a detached task is of no use, is refused. */
RUNTIME(void, GOMP_task, void (*body)(void *), void *data, void (*copy)(void *, void *), long size,
        long alignment, bool may_wait, unsigned flags, void **clauses)
{
    ENTER("omp task");
    struct task *task = make(&(struct order){body, data, copy, size, alignment, flags, may_wait});
    if (flags & FLAG_DEPEND)
        task->dependences = dependences_add(&task->parent->addresses, clauses);
    launch(task, may_wait);
}

RUNTIME(void, GOMP_taskwait, void)
{
    ENTER("omp taskwait");
    scheduler_step("taskwait", NULL);
    await_brood(&team_member()->task->children);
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
    struct brood *group = SCRATCH(struct brood);
    group->outer = task->group;
    task->group = group;
}

static void close_group(void)
{
    scheduler_step("ends the taskgroup", NULL);
    struct task *task = team_member()->task;
    await_brood(task->group);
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
static void split_loop(const struct order *order, uint64_t amount, struct range range)
{
    const bool by_grain = order->flags & FLAG_GRAINSIZE;
    const bool strict = by_grain && (order->flags & FLAG_STRICT);
    if (by_grain && amount == 0)
        raise_misuse("with a grainsize of 0. The least is 1.");
    uint64_t parts = amount > 0 ? amount : (uint64_t)team_member()->team->size;
    if (by_grain)
        parts = range.count / amount + (strict ? range.count % amount > 0 : range.count < amount);
    parts = parts < range.count ? parts : range.count;

    if (!(order->flags & FLAG_NOGROUP))
        open_group();
    for (uint64_t part = 0, start = 0; part < parts; part++) {
        const uint64_t end =
            strict && part + 1 < parts ? start + amount : range_split(&range, part + 1, parts);
        struct task *task = make(order);
        const uint64_t bounds[] = {range_value(&range, start), range.start + end * range.step};
        memcpy(task->data, bounds, sizeof bounds);
        launch(task, order->may_wait);
        start = end;
    }
    if (!(order->flags & FLAG_NOGROUP))
        close_group();
}

RUNTIME(void, GOMP_taskloop, void (*body)(void *), void *data, void (*copy)(void *, void *),
        long size, long alignment, unsigned flags, unsigned long amount, int priority, long start,
        long end, long step)
{
    ENTER("omp taskloop");
    (void)priority;
    split_loop(&(struct order){body, data, copy, size, alignment, flags, flags & FLAG_IF}, amount,
               range_signed(start, end, step));
}

RUNTIME(void, GOMP_taskloop_ull, void (*body)(void *), void *data, void (*copy)(void *, void *),
        long size, long alignment, unsigned flags, unsigned long amount, int priority,
        uint64_t start, uint64_t end, uint64_t step)
{
    ENTER("omp taskloop");
    (void)priority;
    split_loop(&(struct order){body, data, copy, size, alignment, flags, flags & FLAG_IF}, amount,
               range_unsigned(flags & FLAG_UP, start, end, step));
}
