/* Tries schedule after schedule until one fails, then shrinks that one.
 *
 * A worker runs many schedules, resetting the program's memory between them. It cannot reset the C
 * library, so a fault counts only once a fresh process has shown it too. If that does not, each
 * schedule gets a process of its own from then on. */
#include "search.h"

#include "checkers/core/program.h"
#include "lib/trace.h"
#include "shrink.h"
#include "timeline.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    SCHEDULES_IN_A_WORKER = 500,
    /* A test with one thread has one schedule, and runs again only for its seeded inputs. */
    SINGLE_THREAD_RUNS = 20,
    MAX_FALSE_STARTS = 10,
    /* A program's schedule may take this many more when it is run again, or has been edited. */
    SPARE_STEPS = 200000,
    MAX_REPEATED_STEPS = 100000,
    ENDLESS_LINES_SHOWN = 20
};

static uint64_t wanted_after_first(const struct search *search, const struct record *first)
{
    if (search->replays)
        return 1;
    if (first->wanted_schedules > 0)
        return (uint64_t)first->wanted_schedules;
    return first->thread_count == 1 ? MIN(search->schedules, SINGLE_THREAD_RUNS)
                                    : search->schedules;
}

/* Any fault says more than a limit, and any other limit more than a schedule that was cut short. */
static bool says_more(const struct record *record, const struct record *kept, bool kept_was_cut,
                      enum ending ending)
{
    return record->fault.kind != FINDING_LIMIT || kept->fault.kind == FINDING_NONE ||
           (kept_was_cut && ending != ENDING_CUT);
}

/* Keeps the schedule to report, if there is one, and the first one's output. False if the machine
 * would not run one. */
static bool explore(const struct search *search, struct search_outcome *outcome,
                    struct record *kept, struct text *output)
{
    const bool is_program = search->plan.is_program;
    struct coverage *coverage = &outcome->coverage;
    uint64_t wanted = search->replays ? 1 : search->schedules;
    uint64_t steps = 0;
    bool apart = false;
    bool confirming = false;
    bool kept_was_cut = false;
    while (outcome->tried < wanted && !coverage->is_out_of_time &&
           (steps < search->step_budget || confirming)) {
        /* The first runs alone too, since it says how many are wanted. */
        const bool is_first = outcome->tried == 0;
        struct work work = {.plan = search->plan,
                            .schedules = apart || is_first
                                             ? 1
                                             : MIN(wanted - outcome->tried, SCHEDULES_IN_A_WORKER),
                            .step_budget = search->step_budget - MIN(steps, search->step_budget),
                            .output = is_first ? OUTPUT_KEPT : OUTPUT_DROPPED,
                            .kept = output};
        work.plan.seed += outcome->tried;
        if (trace_wanted && is_program && is_first)
            work.plan.drawn_case = FIRST_CASE;
        if (is_program)
            coverage_limit(coverage, &work.plan, outcome->tried, wanted);
        if (confirming)
            work.plan.time_limit *= 2;
        const struct work_done *done = worker_run(&work);
        if (!done)
            return false;
        const struct record *record = &done->record;
        outcome->showcase = record->showcase;
        wanted = is_first ? wanted_after_first(search, record) : wanted;
        if (record->warning[0] != '\0' && outcome->warning.text.length == 0)
            outcome->warning =
                marks_resolve((struct subject){.is_program = true}, FINDING_NONE, record->warning);
        /* Running out of threads is slow too, since each try needs a new process. */
        steps += record->thread_count == MAX_THREADS ? MAX(done->steps, search->plan.step_limit)
                                                     : done->steps;
        const enum ending ending =
            is_program ? coverage_note(coverage, done, is_first) : ENDING_JUDGED;
        confirming =
            ending == ENDING_JUDGED && record->fault.kind != FINDING_NONE && done->schedules > 1;
        apart |= confirming;
        outcome->tried += done->schedules - (confirming || ending == ENDING_DROPPED);
        if (record->fault.kind == FINDING_NONE || confirming || ending == ENDING_DROPPED)
            continue;

        /* A program that outruns the model in one schedule may still show a fault in another. */
        if (says_more(record, kept, kept_was_cut, ending)) {
            *kept = *record;
            kept_was_cut = ending == ENDING_CUT;
        }
        if (record->fault.kind != FINDING_LIMIT || !is_program ||
            (ending == ENDING_JUDGED && record->choices.count == 0) ||
            coverage->false_starts == MAX_FALSE_STARTS)
            break;
    }
    if (kept_was_cut && !coverage_is_uneven(coverage))
        kept->fault.kind = FINDING_NONE;
    return true;
}

static struct finding explain(const struct record *record, bool is_program)
{
    struct finding finding = marks_resolve((struct subject){.is_program = is_program},
                                           record->fault.kind, record->fault.text);
    text_add(&finding.text, text_ends_with(text_string(&finding.text), "\n") ? "" : "\n");
    if (finding.kind != FINDING_LIMIT || !is_program)
        timeline_write(&finding.text, record, is_program);
    return finding;
}

static bool is_first_schedule(const struct search *search, const struct search_outcome *outcome)
{
    return outcome->plan.seed == search->plan.seed && !outcome->plan.choices;
}

/* A second run keeps the two streams apart, but a long one is not worth it. */
static void show_output(const struct search *search, const struct search_outcome *outcome,
                        const struct text *first)
{
    const struct coverage *coverage = &outcome->coverage;
    const enum finding_kind kind = outcome->finding.kind;
    if (kind == FINDING_LIMIT || (is_first_schedule(search, outcome) && first->length == 0))
        return;
    if (kind == FINDING_NONE && coverage->cut_count > 0) {
        size_t length = 0;
        for (int lines = 0; length < first->length && lines < ENDLESS_LINES_SHOWN; length++)
            lines += first->bytes[length] == '\n';
        fwrite(first->bytes, 1, length, stdout);
        fputs(length < first->length ? "(and so on)\n" : "", stdout);
    } else if (kind == FINDING_NONE && coverage->usual_steps > MAX_REPEATED_STEPS) {
        fwrite(first->bytes, 1, first->length, stdout);
    } else {
        worker_run(&(struct work){.plan = outcome->plan, .schedules = 1, .output = OUTPUT_SHOWN});
    }
}

/* A program's first schedule was drawn as it ran, and one that could not be followed is not worth
 * running again. */
static void draw_picture(const struct search *search, const struct search_outcome *outcome)
{
    const enum finding_kind kind = outcome->finding.kind;
    struct work work = {.plan = outcome->plan, .schedules = 1};
    if (search->plan.is_program && (is_first_schedule(search, outcome) || kind == FINDING_LIMIT))
        return;
    work.plan.drawn_case = kind == FINDING_NONE ? outcome->showcase.number : LAST_CASE;
    if (kind == FINDING_NONE)
        work.plan.seed = outcome->showcase.seed;
    worker_run(&work);
}

struct search_outcome search_run(const struct search *search)
{
    struct record *record = resize_array(NULL, 1, sizeof *record);
    record->fault.kind = FINDING_NONE;
    record->steps = 0;
    struct search_outcome outcome = {.record = record, .plan = search->plan};
    struct text output = {0};
    const bool ran = explore(search, &outcome, record, &output);
    program_clear_progress();
    if (search->plan.is_program)
        outcome.plan.step_limit = MAX(record->steps, outcome.coverage.usual_steps) + SPARE_STEPS;
    if (!ran) {
        outcome.finding.kind = FINDING_NOT_RUN;
        text_add(&outcome.finding.text,
                 "The threads checker could not start a process, or reserve its 4 GiB "
                 "of addresses.\nRaise the limits that `ulimit -u` and `ulimit -v` show.\n");
    } else if (record->fault.kind != FINDING_NONE) {
        outcome.plan.seed = record->seed;
        outcome.plan.choices = shrink_schedule(outcome.plan, record) ? &record->choices : NULL;
        outcome.finding = explain(record, search->plan.is_program);
    }
    if (ran && trace_wanted)
        draw_picture(search, &outcome);
    if (ran)
        show_output(search, &outcome, &output);
    text_free(&output);
    return outcome;
}
