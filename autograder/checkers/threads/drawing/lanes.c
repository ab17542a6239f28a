/* A row is filled in after it has been added, so it is drawn late: when its thread yields, or when
 * something must come after it. No other thread runs in between. */
#include "lanes.h"

#include "labels.h"

enum {
    MAX_HIDDEN_LOCKS = 4,
    FIRST_MOMENTS = 1 << 12,
    LATEST_MOMENTS = 1 << 18,
    ANY_LANE = MAX_THREADS, /* Any thread may have run just after a row... */
    NO_LANE                 /* ...and none is known to after a thread has stopped. */
};

struct lane {
    bool is_new;     /* Its thread has not begun. */
    bool is_waiting; /* Its latest event is a wait. */
    enum wait_kind wait;
    const void *awaited;
    struct site waits_at;
    uint64_t woken_by; /* The event that started or woke it, or 0. */
    struct target target;
    size_t hidden_count;
    const struct object *hidden[MAX_HIDDEN_LOCKS]; /* Taken in a loop that is not shown. */
};

/* Where an event lies among the table's rows, and who ran just after it. */
struct moment {
    uint32_t row_count;
    uint32_t runner;
};

static struct lane *lanes;
static struct moment *moments;
static uint64_t drawn_rows;
static uint64_t drawn_count;

void lanes_restart(const char *subject)
{
    if (!lanes) {
        lanes = reserve_for_test(NULL, MAX_THREADS * sizeof *lanes);
        moments = reserve_for_test(NULL, (FIRST_MOMENTS + LATEST_MOMENTS) * sizeof *moments);
    }
    memset(lanes, 0, model.thread_count * sizeof *lanes);
    drawn_rows = model.record->event_count;
    drawn_count = 0;
    labels_restart();
    trace_restart(TRACE_STEPS, subject);
    model.is_drawn = true;
}

static struct moment *moment_of(uint64_t number)
{
    return &moments[number < FIRST_MOMENTS ? number : FIRST_MOMENTS + number % LATEST_MOMENTS];
}

uint64_t lanes_event_before(uint32_t thread, uint32_t row_count)
{
    uint64_t number = drawn_count;
    for (; number > 0; number--) {
        if (number >= FIRST_MOMENTS && number + LATEST_MOMENTS <= drawn_count)
            number = FIRST_MOMENTS - 1;
        const struct moment *moment = moment_of(number);
        if (moment->row_count <= row_count &&
            (moment->runner == ANY_LANE || moment->runner == thread))
            break;
    }
    return number;
}

/* In a long program, threads that have ended give their places to new ones. */
static void name_lane(const struct thread *thread)
{
    trace_name_lane(thread->id,
                    thread->number == thread->id ? thread_name(thread) : "several threads");
}

static uint64_t draw(const struct thread *thread, struct trace_event *event, uint32_t runner)
{
    struct lane *lane = &lanes[thread->id];
    if (drawn_count < FIRST_MOMENTS)
        name_lane(thread);
    event->lane = thread->id;
    if (event->from == 0)
        event->from = lane->woken_by;
    lane->woken_by = 0;
    lane->is_new = false;
    lane->is_waiting = event->kind == TRACE_WAIT;
    if (lane->is_waiting) {
        lane->wait = thread->wait;
        lane->awaited = thread->awaited;
        lane->waits_at = (struct site){event->code, event->caller};
    }
    drawn_count = trace_add(event);
    *moment_of(drawn_count) = (struct moment){(uint32_t)drawn_rows, runner};
    return drawn_count;
}

struct trace_event lanes_at_call(const struct thread *thread, struct trace_event event)
{
    if (event.code == 0 && (thread->depth > 0 || thread->pooled)) {
        event.code = thread->site.address;
        event.caller = thread->site.caller;
    }
    return event;
}

uint64_t lanes_add_to(const struct thread *thread, struct trace_event event)
{
    name_lane(thread);
    return draw(thread, &event, NO_LANE);
}

static bool has_row(void)
{
    return drawn_rows < model.record->event_count;
}

static const struct event *next_row(void)
{
    return &model.record->events[drawn_rows % MAX_EVENTS];
}

/* Shows that the running thread has begun or woken, unless its next row says so. */
static void draw_resumption(struct lane *lane)
{
    const struct thread *self = model.self;
    if (lane->is_waiting && lane->wait == WAIT_OBJECT && has_row())
        return;
    struct trace_event event = {.code = lane->waits_at.address, .caller = lane->waits_at.caller};
    if (lane->is_new) {
        event.what = "begins";
        event.object = self->number == self->id ? NULL : thread_name(self);
    } else {
        captions_waking(&event, lane->wait, self->woken);
    }
    draw(self, &event, self->id);
}

static void draw_hidden_locks(struct lane *lane)
{
    for (size_t i = 0; i < lane->hidden_count; i++)
        draw(model.self,
             &(struct trace_event){.kind = TRACE_HOLD,
                                   .key = (uintptr_t)lane->hidden[i],
                                   .code = lane->hidden[i]->taken_at.address,
                                   .what = "holds",
                                   .object = labels_object(lane->hidden[i])},
             model.self->id);
    lane->hidden_count = 0;
}

/* Draws what must come before the running thread's next event. */
static struct lane *catch_up(void)
{
    struct lane *lane = &lanes[model.self->id];
    if (lane->is_new || lane->is_waiting)
        draw_resumption(lane);
    if (lane->hidden_count > 0)
        draw_hidden_locks(lane);
    return lane;
}

/* The row that follows a wait says how it ended. */
static void caption_next_row(struct trace_event *event, const struct lane *lane)
{
    const struct event *row = next_row();
    const struct object *awaited = lane->awaited;
    if (!lane->is_waiting || lane->wait != WAIT_OBJECT || !row->what) {
        captions_row(event, row, lane->target);
    } else if (strcmp(row->what, OBJECT_GOT) == 0) {
        captions_row(event, row, (struct target){awaited, NULL});
        event->what = "gets";
    } else {
        captions_waking(event, lane->wait, model.self->woken);
        event->what = row->what;
    }
    if (row->missed.site.address != 0)
        event->from = lanes_event_before(ANY_LANE, row->missed.row_count);
}

/* An event that has no label gets the row's. */
static uint64_t draw_row(struct trace_event *event)
{
    struct lane *lane = catch_up();
    const struct event *row = next_row();
    if (!event->what)
        caption_next_row(event, lane);
    event->code = row->site.address;
    event->caller = row->site.caller;
    lane->target = (struct target){0};
    drawn_rows++;
    return draw(model.self, event, ANY_LANE);
}

static void draw_rows(uint64_t kept_back)
{
    while (drawn_rows + kept_back < model.record->event_count)
        draw_row(&(struct trace_event){0});
}

uint64_t lanes_add(struct trace_event event)
{
    draw_rows(0);
    struct lane *lane = &lanes[model.self->id];
    lane->is_waiting &= event.kind == TRACE_NOTE; /* Any other shows the waking well enough. */
    catch_up();
    event = lanes_at_call(model.self, event);
    return draw(model.self, &event, model.self->id);
}

uint64_t lanes_amend(struct trace_event event)
{
    draw_rows(1);
    return has_row() ? draw_row(&event) : lanes_add(event);
}

void lanes_aim(struct target target)
{
    if (model.self->event)
        lanes[model.self->id].target = target;
}

/* Whether the running thread's wait is what its latest row is about. */
static bool waits_in_row(void)
{
    const struct thread *self = model.self;
    const struct event *row = &model.record->events[(model.record->event_count - 1) % MAX_EVENTS];
    if (self->state != THREAD_ASLEEP || !has_row())
        return false;
    if (self->wait == WAIT_JOIN)
        return ((const struct thread *)self->awaited)->being_joined;
    return self->wait == WAIT_PAUSE || (self->wait != WAIT_SETTLE && self->wait != WAIT_POOL &&
                                        row->site.address == self->site.address);
}

/* A thread that is woken in vain, or that goes back to OpenMP's pool, just sleeps on. */
static void draw_sleep(struct lane *lane)
{
    const struct thread *self = model.self;
    if (self->wait == WAIT_POOL)
        return;
    if (lane->is_waiting && lane->awaited == self->awaited && lane->wait == self->wait &&
        self->wait != WAIT_SETTLE) {
        lane->woken_by = 0;
    } else if (self->looping.repeats <= 1 || self->depth == 0) {
        struct trace_event event = lanes_at_call(self, (struct trace_event){.kind = TRACE_WAIT});
        catch_up();
        captions_wait(&event, self);
        draw(self, &event, NO_LANE);
    }
}

/* Those that the running thread has woken get an arrow from its latest event. */
static void note_wakings(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        if (lanes[i].is_waiting && lanes[i].woken_by == 0 && thread->state == THREAD_RUNNABLE &&
            thread != model.self && thread->wait != WAIT_SETTLE &&
            (thread->woken == WOKEN || thread->woken == WOKEN_BY_CANCEL))
            lanes[i].woken_by = trace_latest(model.self->id);
    }
}

static void draw_waiting_row(void)
{
    const struct thread *self = model.self;
    struct trace_event event = {.kind = TRACE_WAIT};
    draw_rows(1);
    catch_up();
    captions_wait(&event, self);
    if (self->wait == WAIT_TEAM || self->wait == WAIT_PAUSE) {
        event.what = next_row()->what;
        event.object = NULL;
    }
    draw_row(&event);
}

void lanes_yield(void)
{
    const struct thread *self = model.self;
    const bool shows_wait = waits_in_row();
    if (shows_wait)
        draw_waiting_row();
    else
        draw_rows(0);
    if (self->state == THREAD_ENDED ||
        (self->state == THREAD_RUNNABLE && self->looping.repeats <= 1))
        catch_up();
    note_wakings();
    if (self->state == THREAD_ENDED)
        draw(self, &(struct trace_event){.what = "ends"}, NO_LANE);
    else if (self->state == THREAD_ASLEEP && !shows_wait)
        draw_sleep(&lanes[self->id]);
}

void lanes_hold(const struct object *lock)
{
    struct lane *lane = &lanes[model.self->id];
    struct trace_event event = {.kind = TRACE_HOLD, .key = (uintptr_t)lock};
    draw_rows(1);
    if (has_row() && (lane->is_waiting ? lane->awaited : lane->target.object) == lock) {
        draw_row(&event);
    } else if (model.self->looping.repeats > 1 && lane->hidden_count < MAX_HIDDEN_LOCKS) {
        lane->hidden[lane->hidden_count++] = lock;
    } else {
        event.what = "takes";
        event.object = labels_object(lock);
        event.detail = has_row() ? "A wait takes the mutex back before it returns." : NULL;
        lanes_add(event);
    }
}

void lanes_release(const struct object *lock)
{
    struct lane *lane = &lanes[model.self->id];
    for (size_t i = 0; i < lane->hidden_count; i++) {
        if (lane->hidden[i] == lock) {
            lane->hidden[i] = lane->hidden[--lane->hidden_count];
            return;
        }
    }
    struct trace_event event = {.kind = TRACE_RELEASE, .key = (uintptr_t)lock};
    if (!has_row()) {
        event.what = "releases";
        event.object = labels_object(lock);
    } else if (lane->target.object != lock) {
        event.detail = "A wait releases the mutex, so that others can change what it waits for.";
    }
    const uint64_t number = lanes_amend(event);

    /* Others may take it before a woken thread does, whose arrow is then from the last of them. */
    for (struct lane *other = lanes; other < lanes + model.thread_count; other++)
        if (other->woken_by != 0 && other->awaited == lock)
            other->woken_by = number;
}

void lanes_start(const struct thread *thread, uintptr_t code)
{
    const struct trace_event event = {.what = "starts", .object = thread_name(thread)};
    const uint64_t number = thread->by_student ? lanes_amend(event) : lanes_add(event);
    lanes[thread->id] = (struct lane){.is_new = true, .waits_at = {code, 0}, .woken_by = number};
}

void lanes_join(const struct thread *thread)
{
    const bool has_place = thread == &model.threads[thread->id];
    const struct trace_event event = {.what = "joins",
                                      .object = has_place ? thread_name(thread) : "a thread",
                                      .from = has_place ? trace_latest(thread->id) : 0};
    if (thread->being_joined)
        lanes_amend(event);
    else
        lanes_add(event);
}

void lanes_suspend(const struct thread *thread)
{
    struct trace_event event = lanes_at_call(thread, (struct trace_event){.kind = TRACE_WAIT});
    draw_rows(0);
    if (lanes[thread->id].is_new)
        return;
    captions_wait(&event, thread);
    event.from = trace_latest(model.self->id);
    draw(thread, &event, NO_LANE);
}

void lanes_close(void)
{
    draw_rows(0);
    if (model.self->state == THREAD_RUNNABLE)
        catch_up();
    for (uint32_t i = 0; i < model.thread_count; i++)
        name_lane(&model.threads[i]);
    model.is_drawn = false;
}
