/* Rates each case of each schedule as it ends, and draws the one that the plan asks for. */
#include "cases.h"

#include "endings.h"
#include "lanes.h"

#include <inttypes.h>
#include <sys/param.h>

/* The most points for each merit, and the amounts that earn them. */
enum {
    POINTS_IF_PREFERRED = 1000,
    POINTS_FOR_THREADS = 200,
    POINTS_FOR_SIZE = 100,
    POINTS_FOR_TURNS = 40,
    POINTS_FOR_WORK = 10,
    MAX_THREADS_AT_A_GLANCE = 5,
    BEST_SIZE = 70,
    ENOUGH_TURNS = 16,
    ENOUGH_WORK = 600,
    NOTE_LABEL_LENGTH = 47
};

static struct {
    uint32_t number;
    uint64_t first_row;
    uint32_t started_before;
    uint64_t work_before;
    bool is_preferred;
} current;

static uint64_t total_work(void)
{
    uint64_t work = 0;
    for (uint32_t i = 0; i < model.thread_count; i++)
        work += model.threads[i].work;
    return work;
}

/* All the points at `best`, and fewer in proportion on either side. */
static uint64_t points_near(uint64_t points, uint64_t amount, uint64_t best)
{
    return points * MIN(amount, best) / MAX(amount, best);
}

/* The best case has a few threads that take turns, and fills a screen or two. */
static uint64_t rate_case(void)
{
    const struct record *record = model.record;
    const uint64_t size = record->event_count - MIN(current.first_row, record->event_count);
    bool has_rows[MAX_THREADS] = {false};
    uint32_t threads = 0;
    uint64_t turns = 0;
    uint32_t previous = MAX_THREADS;
    for (uint64_t i = record->event_count - MIN(size, MAX_EVENTS); i < record->event_count; i++) {
        const uint32_t thread = record->events[i % MAX_EVENTS].thread;
        threads += !has_rows[thread];
        has_rows[thread] = true;
        turns += thread != previous;
        previous = thread;
    }
    threads = MAX(threads, model.started_count - current.started_before);
    uint64_t points =
        1 + points_near(POINTS_FOR_SIZE, size, BEST_SIZE) +
        points_near(POINTS_FOR_TURNS, MIN(turns, ENOUGH_TURNS), ENOUGH_TURNS) +
        points_near(POINTS_FOR_WORK, MIN(total_work() - current.work_before, ENOUGH_WORK),
                    ENOUGH_WORK);
    if (threads > 1)
        points += (current.is_preferred ? POINTS_IF_PREFERRED : 0) +
                  points_near(POINTS_FOR_THREADS, MAX(threads, MAX_THREADS_AT_A_GLANCE),
                              MAX_THREADS_AT_A_GLANCE);
    return points;
}

static void end_case(void)
{
    const uint64_t points = rate_case();
    if (points > model.record->showcase.points)
        model.record->showcase = (struct showcase){model.plan.seed, current.number, points};
}

static void end_schedule(void)
{
    if (model.is_drawn)
        endings_draw();
    else if (!model.plan.is_program)
        end_case();
}

const char *cases_subject(void)
{
    const char *trying = model.record->trying;
    return phrase_format("Schedule %" PRIu64 "%s%s%s", model.plan.seed,
                         model.plan.choices ? ", with fewer switches" : "",
                         trying[0] != '\0' ? ", while " : "", trying);
}

static void start_case(uint32_t number)
{
    current.number = number;
    current.first_row = model.record->event_count;
    current.started_before = MAX(model.started_count, 1);
    current.work_before = total_work();
    current.is_preferred = false;
    if (model.plan.drawn_case == LAST_CASE || model.plan.drawn_case == number)
        lanes_restart(cases_subject());
}

void cases_begin(void)
{
    model.on_close = end_schedule;
    start_case(FIRST_CASE);
}

static bool others_are_at_work(void)
{
    for (uint32_t i = 1; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        const bool has_left = thread->joined || (thread->detached && thread->state == THREAD_ENDED);
        if (thread->pooled ? thread->member != NULL : !has_left)
            return true;
    }
    return false;
}

/* The label has two parts, each of which is short. */
static void draw_note(const char *text)
{
    const char *sentence = phrase_format("Now %s.", text);
    int length = (int)strnlen(sentence, NOTE_LABEL_LENGTH);
    while (sentence[length] != '\0' && sentence[length] != ' ')
        length--;
    lanes_add((struct trace_event){.kind = TRACE_NOTE,
                                   .what = phrase_format("%.*s", length, sentence),
                                   .object = sentence + length + (sentence[length] == ' '),
                                   .detail = sentence});
}

void cases_note_trying(const char *text)
{
    if (others_are_at_work()) {
        if (model.is_drawn)
            draw_note(text);
        return;
    }
    if (model.is_drawn)
        lanes_close();
    end_case();
    start_case(current.number + 1);
}

void cases_prefer(void)
{
    current.is_preferred = true;
}
