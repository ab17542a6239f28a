/* The referee's loop: it gives a rank its turn, and listens until that rank must wait. */
#include "world.h"

#include "checkers/mpi/ranks.h"
#include "collectives.h"
#include "matching.h"
#include "report.h"
#include "traffic.h"

#include <stdlib.h>
#include <string.h>

/* A rank that polls is answered at least every PATIENCE turns, however busy the others are. */
enum {
    PATIENCE = 1000,
    MAX_NOES_AT_ONCE = 100000,
    NOES_TO_BE_SURE = 256,
    NOES_FOR_EACH_RANK = 4,
    MAX_IDLE_POLLS = 5000000
};

struct world world;

int world_choose(int count)
{
    world.had_choice |= count > 1;
    if (world.order <= 2)
        return world.order == 2 ? count - 1 : 0;
    return (int)generator_below(&world.chance, (uint32_t)count);
}

static void note_progress(void)
{
    world.epoch++;
    world.idle_polls = 0;
}

void world_answer(struct rank *rank)
{
    rank->answered = true;
    rank->answer = (struct answer){.length = rank->answer_body.length};
    note_progress();
}

bool world_read(const struct rank *rank, struct note *note, char **body)
{
    if (!wire_read(rank->socket, note, sizeof *note) || note->kind > NOTE_DONE ||
        note->length > (size_t)MAX_RANKS * INT32_MAX)
        return false;
    *body = resize_array(NULL, note->length + 1, 1);
    (*body)[note->length] = '\0';
    if (wire_read(rank->socket, *body, note->length))
        return true;
    free(*body);
    return false;
}

static void listen_to(struct rank *rank)
{
    while (!world_has_failed()) {
        struct note note;
        char *body;
        if (!world_read(rank, &note, &body)) {
            world.lost_a_rank = true;
            report_fault(
                rank, FINDING_CRASH,
                phrase_format(
                    "Rank %d was killed, left through _exit, or crashed beyond tracing.\nHas "
                    "it run past the end of a local array?\n",
                    number_of(rank)));
        } else if (note.kind >= NOTE_HELLO) {
            free(rank->body);
            rank->note = note;
            rank->body = body;
            rank->asked_at = world.turn;
            rank->asked_time = world.time;
            world.idle_polls += note.polls;
            world.had_choice |= note.is_poll;
            return;
        } else if (note.kind == NOTE_FAULT) {
            report_fault(rank, (enum finding_kind)note.tag, body);
            free(body);
        } else if (note.kind == NOTE_ADD_WORLD) {
            world.added_size = note.tag < RANKS_ON_REQUEST ? note.tag : RANKS_ON_REQUEST;
            free(body);
        } else if (note.kind == NOTE_SEEDED) {
            world.seeded = true;
            free(body);
        } else if (note.kind == NOTE_TRYING) {
            text_free(&rank->trying);
            text_add(&rank->trying, body);
            free(body);
        } else {
            matching_take(rank, &note, body);
            note_progress();
        }
    }
}

static void give_turn(struct rank *rank, const int *files)
{
    world.running = number_of(rank);
    world.turn++;
    rank->answered = false;
    wire_write(rank->socket, &rank->answer, sizeof rank->answer);
    wire_write(rank->socket, rank->answer_body.bytes, rank->answer_body.length);
    text_free(&rank->answer_body);
    if (rank->note.kind == NOTE_HELLO)
        wire_give_files(rank->socket,
                        (const int[]){files[rank == world.ranks ? 0 : 1], files[2], files[3]});
    listen_to(rank);
}

static bool is_polling(const struct rank *rank)
{
    return rank->note.is_poll && !rank->answered;
}

static void say_no(struct rank *rank, bool all_wait)
{
    const bool again = all_wait && rank->polled_epoch == world.epoch;
    rank->noes = again ? rank->noes + 1 : 1;
    rank->polled_epoch = all_wait ? world.epoch : 0;
    const long more =
        world.idle_polls / 8 < MAX_NOES_AT_ONCE ? world.idle_polls / 8 : MAX_NOES_AT_ONCE;
    rank->answered = true;
    rank->answer = (struct answer){.no = true, .more_noes = again ? more : 0};
}

static long end_of_work(const struct rank *rank)
{
    return rank->note.kind == NOTE_WORK ? rank->asked_time + rank->note.units : NEVER;
}

static long next_end_of_work(void)
{
    long next = NEVER;
    EACH_RANK (rank)
        if (end_of_work(rank) < next)
            next = end_of_work(rank);
    return next;
}

/* Moves the modelled clock to the next end of a rank's work. False if no rank is at work. */
static bool pass_time(void)
{
    const long next = next_end_of_work();
    if (next == NEVER)
        return false;
    world.time = next;
    EACH_RANK (rank) {
        if (end_of_work(rank) == next) {
            traffic_work(rank, rank->note.units);
            world_answer(rank);
        }
    }
    return true;
}

/* A loop may poll for several things, so it goes round a few more times before it is given up.
 * While a rank is at work, giving up only moves the clock, so fewer polls will do. */
static bool may_stop_polling(const struct rank *rank)
{
    if (rank->polled_epoch != world.epoch)
        return true;
    if (next_end_of_work() != NEVER)
        return rank->noes < (long)NOES_FOR_EACH_RANK * world.size;
    return !rank->note.repeats || rank->noes < NOES_TO_BE_SURE;
}

/* The one that has waited longest, of those that may yet do something else. */
static struct rank *next_poller(void)
{
    struct rank *next = NULL;
    EACH_RANK (rank)
        if (is_polling(rank) && may_stop_polling(rank) &&
            (!next || rank->asked_at < next->asked_at))
            next = rank;
    return world.idle_polls < MAX_IDLE_POLLS ? next : NULL;
}

static struct rank *next_answered(void)
{
    EACH_RANK (rank) {
        if (!rank->answered && !world_has_failed())
            (rank->note.kind == NOTE_COLLECTIVE ? collectives_try : matching_try)(rank);
        if (is_polling(rank) && world.turn - rank->asked_at > PATIENCE) {
            say_no(rank, false);
            return rank;
        }
    }
    struct rank *next = NULL;
    EACH_RANK (rank)
        if (rank->answered && (!next || rank->asked_at < next->asked_at))
            next = rank;
    return next;
}

static bool all_meet(void)
{
    EACH_RANK (rank)
        if (rank->note.kind < NOTE_BEGIN || rank->note.kind != world.ranks[0].note.kind)
            return false;
    return true;
}

/* They go on in order of rank. Returns false at the end of the run. */
static bool end_meeting(void)
{
    const enum note_kind kind = world.ranks[0].note.kind;
    EACH_RANK (rank)
        if (rank->inbox && !world_has_failed())
            report_unreceived(rank->inbox);
    world.by_rounds = kind == NOTE_BEGIN && world.ranks[0].note.tag;
    if (kind == NOTE_DONE)
        return false;
    EACH_RANK (rank) {
        if (kind == NOTE_END)
            traffic_add_summary(&rank->answer_body);
        rank->asked_at = number_of(rank) - MAX_RANKS;
        world_answer(rank);
    }
    if (kind == NOTE_BEGIN)
        traffic_start();
    return true;
}

/* files holds rank 0's input, the others' input, and the two outputs. */
void world_run(int size, uint64_t order, const int *files)
{
    world.size = size;
    world.order = order;
    world.chance = (struct generator){order};
    world.had_choice = false;
    world.time = 0;
    EACH_RANK (rank) {
        const struct start start = {size, order};
        text_add_bytes(&rank->answer_body, (const char *)&start, sizeof start);
        text_free(&rank->trying);
        rank->asked_at = number_of(rank) - MAX_RANKS;
        world_answer(rank);
    }

    /* A choice is put off until nothing else can happen, so that it has all its candidates. */
    while (!world_has_failed()) {
        struct rank *rank = next_answered();
        if (world_has_failed())
            return;
        if (rank) {
            give_turn(rank, files);
        } else if (matching_choose()) {
            note_progress();
        } else if ((rank = next_poller())) {
            say_no(rank, true);
        } else if (pass_time()) {
            continue;
        } else if (!all_meet()) {
            report_deadlock();
        } else if (!end_meeting()) {
            return;
        }
    }
}
