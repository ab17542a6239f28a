/* Making OpenMP tasks, and waiting for them. Each runs to its end on the thread that starts it. The
 * schedule's seed decides whether one runs at once or later, and which of those that wait is next.
 *
 * A task that `if` or `final` keeps from being deferred is little more than a call. It takes no
 * step, and nor does a wait for such tasks alone. */
#include "checkers/threads/drawing/lanes.h"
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
    FLAG_REDUCTION = 1 << 12,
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

static void await_set(struct task_set *task_set, const char *label)
{
    if (!task_set->needs_wait)
        return;
    scheduler_step(label, NULL);
    while (task_set->unfinished > 0)
        help_or_sleep(" for its tasks to end");
    scheduler_acquire(&task_set->done);
    task_set->needs_wait = false;
}

static void enter_set(struct task_set *task_set)
{
    task_set->unfinished++;
    task_set->needs_wait = true;
}

static void *copy_data(const struct request *request)
{
    const struct site site = model.self->site;
    void *data = scratch_allocate((size_t)request->size, (size_t)request->alignment);
    if (request->copy)
        request->copy(data, request->data);
    else if (request->size > 0)
        memcpy(data, request->data, (size_t)request->size);
    model.self->site = site;
    return data;
}

static struct task *new_child(const struct request *request, void *data)
{
    const struct member *member = team_member();
    struct task *parent = member->task;
    struct task *task = team_new_task();
    task->parent = parent;
    task->body = request->body;
    task->data = data;
    task->site = model.self->site;
    task->final = parent->final || (request->flags & FLAG_FINAL);
    task->settings = member->settings;
    task->group = parent->group;
    parent->references++;
    return task;
}

static bool is_plain_call(const struct request *request)
{
    return (!request->may_wait || team_member()->task->final) && !(request->flags & FLAG_DEPEND);
}

static void call_task(const struct request *request, void *data)
{
    struct thread *self = model.self;
    struct member *member = team_member();
    const char *frame = self->frame;
    struct task *task = member->task = new_child(request, data);
    task->body(task->data);
    member->task = task->parent;
    member->settings = task->settings;
    self->site = task->site;
    self->frame = frame;
    team_drop_task(task);
}

static void draw_making(struct task *task)
{
    static long long count;
    task->number = ++count;
    task->drawn_at = lanes_amend(
        (struct trace_event){.what = "makes task", .shows_value = true, .value = task->number});
}

static struct task *create_task(const struct request *request)
{
    scheduler_step("makes a task", NULL);
    struct task *task = new_child(request, copy_data(request));
    if (model.is_drawn)
        draw_making(task);
    task->captures = lifetimes_capture(task->data, (size_t)request->size);
    enter_set(&task->parent->children);
    if (task->group)
        enter_set(task->group);
    team_member()->team->unfinished_tasks++;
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
    const struct request request = {body, data, copy, size, alignment, flags, may_wait};
    if (is_plain_call(&request)) {
        call_task(&request, copy ? copy_data(&request) : data);
        return;
    }
    struct task *task = create_task(&request);
    if (flags & FLAG_DEPEND)
        task->dependences = dependences_add(&task->parent->addresses, clauses);
    launch(task, may_wait);
}

RUNTIME(void, GOMP_taskwait, void)
{
    ENTER("omp taskwait");
    await_set(&team_member()->task->children, "taskwait");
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

static void close_group(void)
{
    struct task *task = team_member()->task;
    await_set(task->group, "ends the taskgroup");
    task->group = task->group->outer;
}

RUNTIME(void, GOMP_taskgroup_start, void)
{
    ENTER("omp taskgroup");
    team_open_group(team_member(), NULL);
}

RUNTIME(void, GOMP_taskgroup_end, void)
{
    ENTER("omp taskgroup");
    close_group();
}

RUNTIME(void, GOMP_taskgroup_reduction_register, struct reductions *reductions)
{
    const struct member *member = team_member();
    reductions_allocate(reductions, member->team->size);
    member->task->group->reductions = reductions;
}

RUNTIME(void, GOMP_taskgroup_reduction_unregister, void)
{
}

/* Ends the taskgroup of a loop, sections or scope that has reduction(task, ...). */
RUNTIME(void, GOMP_workshare_task_reduction_unregister, void)
{
    ENTER("a task reduction");
    close_group();
    team_barrier();
}

/* Points each of `count` addresses at this thread's copy. For the first `originals` of them, the
 * variables themselves are listed after those. */
RUNTIME(void, GOMP_task_reduction_remap, size_t count, size_t originals, void **addresses)
{
    ENTER("in_reduction");
    const struct member *member = team_member();
    for (size_t i = 0; i < count; i++) {
        void **original = i < originals ? &addresses[count + i] : NULL;
        const struct task_set *group = member->task->group;
        while (group &&
               !(group->reductions &&
                 reductions_find_copy(group->reductions, member->number, &addresses[i], original)))
            group = group->outer;
        if (!group)
            raise_misuse("for a variable that no taskgroup around it names in task_reduction.");
    }
}

/* How the data of a taskloop's task starts. */
struct loop_data {
    uint64_t from;
    uint64_t to;
    struct reductions *reductions; /* Only with FLAG_REDUCTION. */
};

static void start_part(const struct request *request, uint64_t from, uint64_t to)
{
    struct task *task = is_plain_call(request) ? NULL : create_task(request);
    struct loop_data *data = task ? task->data : copy_data(request);
    data->from = from;
    data->to = to;
    if (task)
        launch(task, true);
    else
        call_task(request, data);
}

/* `amount` is a grain size or a number of tasks, as the flags say. */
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
        team_open_group(team_member(), NULL);
    if (request->flags & FLAG_REDUCTION)
        wrapped_GOMP_taskgroup_reduction_register(((struct loop_data *)request->data)->reductions);
    for (uint64_t part = 0, start = 0; part < parts; part++) {
        const uint64_t end =
            strict && part + 1 < parts ? start + amount : range_split(&range, part + 1, parts);
        start_part(request, range_value(&range, start), range.start + end * range.step);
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
