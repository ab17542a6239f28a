/* A wrong test shows the case that failed. A right one shows a case in which the most ranks
 * exchange data, in a world of up to RANKS_IN_TESTS, and which comes nearest to filling a screen.
 */
#include "pictures.h"

#include "checkers/core/marks.h"
#include "checkers/mpi/ranks.h"
#include "drawing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Ranks do not run in the order of the rounds. So the latest steps are left undrawn, until the
 * other ranks have had the turns in which to log theirs. */
enum {
    STEPS_LEFT_AHEAD = 1 << 15,
    STEPS_BETWEEN_TRIMS = 1 << 16
};

enum {
    ACTIONS_ON_A_SCREEN = 48
};

/* The better case is the one with more in the first of these that differs. */
enum merit {
    MERIT_EXISTS,
    MERIT_BUSY_RANKS,
    MERIT_FEW_EMPTY_CALLS,
    MERIT_BY_ROUNDS,
    MERIT_LENGTH,
    MERITS
};

static long best[MERITS];
static uint64_t first_order;

/* What each rank was trying in the last case that ended, in this run. */
static struct text tried[MAX_WORLD];
static bool has_ended_case;

static bool is_drawn_in_part;
static size_t steps_after_trim;

void pictures_start_run(void)
{
    if (!trace_wanted)
        return;
    rounds_start();
    rounds.is_logging = world.is_program;
    has_ended_case = is_drawn_in_part = false;
    steps_after_trim = 0;
}

static void start_picture(const char *trying)
{
    struct text subject = {0};
    text_printf(&subject, "On %d rank%s", world.size, world.size == 1 ? "" : "s");
    if (world.order != 1 || world.had_choice)
        text_printf(&subject, ", in order of arrival %" PRIu64, world.order);
    if (*trying)
        text_printf(&subject, ", %s", trying);
    drawing_start(subject.bytes);
    text_free(&subject);
}

/* Where a rank had got to when the picture ends. */
static struct trace_event last_event(const struct rank *rank, bool has_returned)
{
    const enum packet_kind kind = rank->packet.kind;
    struct trace_event event = {.lane = (uint32_t)number_of(rank)};
    if (has_returned || (world_is_waiting(rank) && kind >= PACKET_BEGIN)) {
        const bool finalizes =
            world.is_program && strcmp(rank->packet.call.name, "MPI_Finalize") == 0;
        event.what = finalizes ? "Finalize" : "done";
        event.code = finalizes ? rank->packet.call.site : 0;
        event.detail = "This rank will send and receive no more.";
        return event;
    }
    event = drawing_present_wait(rank, world.blamed[number_of(rank)] != 0);
    if (event.kind != TRACE_WAIT) {
        event.what = "can go on";
        event.detail =
            "The checker runs one rank at a time, and stopped before this one's next call.";
    }
    return event;
}

static void add_last_events(bool have_returned, int but_for)
{
    EACH_RANK (rank) {
        const struct trace_event event = last_event(rank, have_returned);
        if (number_of(rank) != but_for && !world.blamed[number_of(rank)] &&
            !(event.kind == TRACE_WAIT && drawing_shows_wait(rank)))
            drawing_add(event);
    }
    drawing_next_row();
}

static const char *fault_label(void)
{
    switch (world.finding.kind) {
    case FINDING_CHECK:
        return "test fails";
    case FINDING_EXIT:
        return "exits";
    case FINDING_CRASH:
        return "crashes";
    case FINDING_NO_PROGRESS:
        return "out of time";
    case FINDING_MEMORY:
        return "memory error";
    case FINDING_LIMIT:
        return "not checked";
    default:
        return "MPI error";
    }
}

static void add_stuck(const struct rank *rank)
{
    struct trace_event event = last_event(rank, false);
    event.peer = event.kind == TRACE_WAIT ? event.peer : event.lane;
    event.kind = TRACE_STUCK;
    event.is_fault = true;
    if (rank->packet.kind == PACKET_FINALIZE)
        event.detail = "MPI_Finalize waits for the other ranks, and sends and receives nothing.";
    drawing_add(event);
}

static void add_blame(const struct rank *rank)
{
    const char *text = text_string(&world.finding.text);
    drawing_add(
        (struct trace_event){.lane = (uint32_t)number_of(rank),
                             .is_fault = true,
                             .code = world.blamed[number_of(rank)],
                             .what = fault_label(),
                             .detail = phrase_format("%.*s", (int)strcspn(text, "\n"), text)});
}

void pictures_add_fault(void)
{
    if (!trace_wanted)
        return;
    const bool is_deadlock = world.finding.kind == FINDING_DEADLOCK;
    EACH_RANK (rank) {
        if (is_deadlock && world.blamed[number_of(rank)])
            add_stuck(rank);
        else if (!is_deadlock &&
                 (world.blamed[number_of(rank)] || number_of(rank) == world.culprit))
            add_blame(rank);
    }
}

static void rate_case(long *merits)
{
    bool is_busy[MAX_WORLD] = {0};
    for (long i = 0; i < rounds.action_count; i++) {
        const struct action *action = &rounds.actions[i];
        const struct envelope *envelope = &action->envelope;
        const bool is_collective = envelopes_origin(envelope->call)->kind == PACKET_COLLECTIVE;
        if (!action->sends && !is_collective)
            continue;
        if (envelope->bytes == 0 || (is_collective && envelope->members == 1))
            merits[MERIT_FEW_EMPTY_CALLS]--;
        else
            is_busy[action->owner] = is_busy[action->sends ? envelope->peer : action->owner] = true;
    }
    for (int rank = 0; rank < world.size; rank++)
        merits[MERIT_BUSY_RANKS] += is_busy[rank];
    merits[MERIT_EXISTS] = 1;
    merits[MERIT_BY_ROUNDS] = world.by_rounds;
    merits[MERIT_LENGTH] = -labs(rounds.action_count - ACTIONS_ON_A_SCREEN);
}

static bool is_best_case(void)
{
    if (!best[MERIT_EXISTS])
        first_order = world.order;
    else if (world.size > RANKS_IN_TESTS || world.order != first_order || world.failing_call)
        return false;
    long merits[MERITS] = {0};
    rate_case(merits);
    size_t i = 0;
    while (i < MERITS && merits[i] == best[i])
        i++;
    if (i == MERITS || merits[i] < best[i])
        return false;
    memcpy(best, merits, sizeof best);
    return true;
}

void pictures_end_case(void)
{
    if (!trace_wanted || world_has_failed())
        return;
    has_ended_case = true;
    EACH_RANK (rank) {
        text_free(&tried[number_of(rank)]);
        text_add(&tried[number_of(rank)], text_string(&rank->trying));
    }
    if (is_best_case()) {
        start_picture(text_string(&tried[0]));
        drawing_add_rounds(0);
        add_last_events(true, NONE);
    }
}

void pictures_end_test(void)
{
    if (!trace_wanted || !world_has_failed())
        return;
    const bool is_after_case = has_ended_case && !rounds.is_logging;
    const char *trying = text_string(&world.ranks[world.culprit].trying);
    const char *of_case = is_after_case ? text_string(&tried[world.culprit]) : trying;
    start_picture(of_case);
    drawing_add_rounds(0);
    add_last_events(is_after_case, is_after_case ? NONE : world.culprit);
    if (strcmp(of_case, trying) != 0) {
        drawing_add((struct trace_event){.kind = TRACE_NOTE,
                                         .what = "The test goes on.",
                                         .detail = phrase_format("It is now %s.", trying)});
        drawing_next_row();
    }
    pictures_add_fault();
}

static void draw_program(size_t ahead)
{
    if (!is_drawn_in_part)
        start_picture("");
    is_drawn_in_part = true;
    drawing_add_rounds(ahead);
}

void pictures_keep_up(void)
{
    if (!world.is_program || rounds.step_count < 2 * steps_after_trim + STEPS_BETWEEN_TRIMS ||
        !rounds.is_logging)
        return;
    draw_program(STEPS_LEFT_AHEAD);
    rounds_trim();
    steps_after_trim = rounds.step_count;
}

void pictures_end_program(bool is_asked_for, uintptr_t computing_at)
{
    rounds.is_logging = false;
    if (!trace_wanted || !(is_asked_for || is_drawn_in_part || world_has_failed()))
        return;
    draw_program(0);
    const bool computes = computing_at && !world.blamed[world.running];
    add_last_events(false, computes ? world.running : world_has_failed() ? world.culprit : NONE);
    if (computes)
        drawing_add(
            (struct trace_event){.lane = (uint32_t)world.running,
                                 .code = computing_at,
                                 .what = "out of time",
                                 .detail = "This rank was computing here when the time was up."});
    if (world_has_failed())
        pictures_add_fault();
}
