/* The referee of a whole program.
 * Usage: check-mpi PROGRAM [ARGUMENT]...
 * Its options are in LABKIT_RANKS, LABKIT_SEED and LABKIT_SECONDS. */
#include "checkers/core/marks.h"
#include "checkers/core/program.h"
#include "launch.h"
#include "lib/pattern.h"
#include "lib/symbols.h"
#include "pictures.h"
#include "program_run.h"
#include "program_unset.h"
#include "scheduler.h"
#include "stuck.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    USUAL_RANKS = 4
};

/* The ranks must go too. That takes calls that are not safe in a handler, but this never returns.
 */
static void on_interrupt(int number)
{
    launch_end();
    _exit(128 + number);
}

static void catch_interrupts(void)
{
    static const int caught[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = on_interrupt};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], &action, NULL);
}

static _Noreturn void end_with_fault(void)
{
    program_end(&world.finding,
                world.order == 1 ? ""
                                 : text_format("This is order of arrival %" PRIu64 ". Replay: %s\n",
                                               world.order, program_replay(world.order)));
}

static _Noreturn void end_unchecked(const char *why)
{
    text_add(&world.finding.text, why);
    world.finding.kind = FINDING_LIMIT;
    program_end(&world.finding, "");
}

/* Whether the program's own code, which lies beside it, has any call that sends or receives. */
static bool can_communicate(const char *program)
{
    static const char calls[] = "MPI_*[sS]end* MPI_*[rR]ecv* MPI_*[bB]arrier* MPI_*[bB]cast* "
                                "MPI_*[gG]ather* MPI_*[sS]catter* MPI_*[aA]lltoall* MPI_*[rR]educe "
                                "MPI_*[sS]can";
    struct symbols symbols = {0};
    char *object = text_format("%s.o", program);
    bool found = false;
    symbols_read(&symbols, object);
    for (size_t i = 0; i < symbols.needed.count; i++)
        found |= pattern_lists(calls, symbols.needed.items[i]);
    symbols_free(&symbols);
    free(object);
    return found;
}

/* For a run that has ended. One that left out all that there is to check proves nothing. */
static void expect_communication(void)
{
    int stage = STAGE_NEW;
    EACH_RANK (rank)
        stage = rank->packet.tag > stage ? rank->packet.tag : stage;
    if (stage == STAGE_NEW)
        end_unchecked(
            phrase_format("The program ended without calling MPI_Init.\n%s", STARTING_ADVICE));
    if (stage == STAGE_STARTED && world.can_communicate)
        end_unchecked(
            phrase_format("The program ended without reaching any of its sends, receives or "
                          "collectives.\n%s",
                          STARTING_ADVICE));
}

/* Only the first order's output is shown. It returns only if it finds no fault. */
static struct run try_order(uint64_t order, bool is_first)
{
    char purpose[40];
    snprintf(purpose, sizeof purpose, "order of arrival %" PRIu64, order);
    const size_t unset_before = world.unset_count;
    pictures_start_run();
    const struct run run = program_run(order, is_first ? SHOW_OUTPUT : DROP_OUTPUT, purpose);
    if (run.is_cut_short && !world_has_failed())
        stuck_report();
    /* Only further runs can tell whether a new use of an unset value is a fault of this one. */
    pictures_end_program(is_first || world.unset_count > unset_before, run.computing_at);
    if (world_has_failed())
        end_with_fault();
    if (run.only_polled)
        end_unchecked(phrase_format(
            "The time was up, and for most of it the ranks had only polled, in vain. "
            "That is a deadlock, unless\nthe loop does useful work too. To let it run "
            "longer, use %s.\n",
            program_spelling(SETTING_SECONDS)));
    if (is_first && !run.is_cut_short)
        expect_communication();
    return run;
}

static void add_coverage(struct text *text, int whole_orders, const struct run *last)
{
    const char *plural = last->steps == 1 ? "" : "s";
    text_printf(text, "No fault on %d rank%s", world.size, world.size == 1 ? "" : "s");
    if (!last->is_cut_short && whole_orders > 1)
        text_printf(text, ", in %d orders of arrival", whole_orders);
    else if (last->is_cut_short && whole_orders > 0)
        text_printf(text,
                    ", in %d of %d orders of arrival, and for the first %ld step%s of the next",
                    whole_orders, ORDERS, last->steps, plural);
    else if (last->is_cut_short)
        text_printf(text, " for the first %ld step%s%s", last->steps, plural,
                    world.had_choice ? ", in one order of arrival" : "");
    text_add(text, ".\n");
    if (last->one_computed)
        text_printf(text, "Rank %d was still computing, and no other rank runs meanwhile.\n",
                    world.running);
    if (last->is_cut_short)
        text_printf(text, "The time was up before the program ended. To allow more, use %s.\n",
                    program_spelling(SETTING_SECONDS));
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    program_start();
    world.is_program = true;
    world.can_communicate = can_communicate(argv[1]);
    uint64_t ranks = USUAL_RANKS;
    uint64_t first = 1;
    program_option("LABKIT_RANKS", &ranks);
    const bool replays = program_option("LABKIT_SEED", &first);
    catch_interrupts();
    program_run_prepare(argv, (int)ranks);

    struct run run = {0};
    int whole_orders = 0;
    for (int orders = 1; whole_orders < orders; whole_orders++) {
        const uint64_t order = first + (uint64_t)whole_orders;
        run = try_order(order, whole_orders == 0);
        if (run.is_cut_short)
            break;
        if (world.had_choice && !replays)
            orders = ORDERS;
        program_unset_check(order);
        if (world_has_failed()) {
            pictures_add_fault();
            end_with_fault();
        }
    }
    struct text closing = {0};
    program_unset_warn(&closing);
    add_coverage(&closing, whole_orders, &run);
    program_end(&world.finding, closing.bytes);
}
