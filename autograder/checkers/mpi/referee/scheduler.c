/* The referee's loop: it gives a rank its turn, and listens until that rank must wait. */
#include "scheduler.h"

#include "checkers/mpi/ranks.h"
#include "matching.h"
#include "pictures.h"
#include "report.h"
#include "rounds.h"
#include "traffic.h"

#include <stdlib.h>
#include <sys/param.h>

/* A rank that polls gets a reply within MAX_WAITING_TURNS, however busy the others are. */
enum {
    MAX_WAITING_TURNS = 1000,
    MAX_LOCAL_FAILURES = 100000,
    FAILED_POLLS_TO_BE_SURE = 256,
    FAILED_POLLS_FOR_EACH_RANK = 4,
    MAX_IDLE_POLLS = 5000000
};

static void note_unset(const struct rank *rank, const struct packet *packet)
{
    for (size_t i = 0; i < world.unset_count; i++)
        if (world.unset_lines[i].call.site == packet->call.site)
            return;
    if (world.unset_count < MAX_UNSET_LINES)
        world.unset_lines[world.unset_count++] =
            (struct unset_line){number_of(rank), packet->call, (enum unset_use)packet->tag};
}

/* For a packet that needs no reply. */
static void take_packet(struct rank *rank, const struct packet *packet, char *body)
{
    if (packet->kind == PACKET_ABORT && world.failure.length > 0) {
        world.aborted = true;
    } else if (packet->kind == PACKET_FAILURE) {
        text_add(&world.failure, body);
    } else if (packet->kind == PACKET_FAIL_CALLS) {
        world.fails_calls = true;
    } else if (packet->kind == PACKET_FAULT || packet->kind == PACKET_ABORT) {
        report_fault(rank, (enum finding_kind)packet->tag, body);
    } else if (packet->kind == PACKET_ADD_WORLD) {
        world.added[MIN((unsigned)packet->tag, RANKS_ON_REQUEST)] = true;
    } else if (packet->kind == PACKET_SEEDED) {
        world.seeded = true;
    } else if (packet->kind == PACKET_UNSET) {
        note_unset(rank, packet);
    } else if (packet->kind == PACKET_TRYING) {
        text_free(&rank->trying);
        text_add(&rank->trying, body);
    } else {
        matching_take(rank, packet, &body);
        world_record_progress();
    }
    free(body);
}

static void listen_to(struct rank *rank)
{
    struct packet packet;
    char *body;
    while (!world_has_failed() && !world.aborted) {
        if (!world_read(rank->packets, &packet, &body)) {
            world.lost_a_rank = true;
            report_fault(
                rank, FINDING_CRASH,
                phrase_format("Rank %d was killed, left through _exit, or crashed beyond tracing.\n"
                              "Has it run past the end of a local array?\n",
                              number_of(rank)));
        } else if (packet.kind < PACKET_HELLO) {
            take_packet(rank, &packet, body);
        } else {
            free(rank->body);
            rank->packet = packet;
            rank->body = body;
            rank->is_awake = false;
            rank->awaited_ended = 0;
            rank->asked_at = world.turn;
            rank->asked_time = world.time;
            world.idle_polls += packet.polls;
            world.had_choice |= packet.is_poll;
            return;
        }
    }
}

static void give_turn(struct rank *rank)
{
    world.running = number_of(rank);
    world.turn++;
    rank->has_reply = false;
    rank->is_awake = true;
    rank->reply.buffered = rank->buffered;
    stream_write(rank->replies, &rank->reply, sizeof rank->reply, rank->reply_body.bytes,
                 rank->reply_body.length);
    text_free(&rank->reply_body);
    world.is_out_of_time = world.await_rank && !world.await_rank(rank);
    if (!world.is_out_of_time)
        listen_to(rank);
}

static bool is_polling(const struct rank *rank)
{
    return rank->packet.is_poll && !rank->has_reply;
}

static void fail_poll(struct rank *rank, bool all_wait)
{
    const bool again = all_wait && rank->polled_epoch == world.epoch;
    rank->failed_polls = again ? rank->failed_polls + 1 : 1;
    rank->polled_epoch = all_wait ? world.epoch : 0;
    const long more = MIN(world.idle_polls / 8, MAX_LOCAL_FAILURES);
    rank->has_reply = true;
    rank->reply = (struct reply){.poll_failed = true, .local_failures = again ? more : 0};
}

static long end_of_work(const struct rank *rank)
{
    return rank->packet.kind == PACKET_WORK ? rank->asked_time + rank->packet.units : NEVER;
}

static long next_end_of_work(void)
{
    long next = NEVER;
    EACH_RANK (rank)
        next = MIN(next, end_of_work(rank));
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
            traffic_work(rank, rank->packet.units);
            world_reply(rank);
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
        return rank->failed_polls < (long)FAILED_POLLS_FOR_EACH_RANK * world.size;
    return !rank->packet.repeats || rank->failed_polls < FAILED_POLLS_TO_BE_SURE;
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

static struct rank *next_runnable(void)
{
    EACH_RANK (rank) {
        if (!rank->has_reply && !world_has_failed())
            matching_try(rank);
        if (is_polling(rank) && world.turn - rank->asked_at > MAX_WAITING_TURNS) {
            fail_poll(rank, false);
            return rank;
        }
    }
    struct rank *next = NULL;
    EACH_RANK (rank)
        if (rank->has_reply && (!next || rank->asked_at < next->asked_at))
            next = rank;
    return next;
}

static bool all_at_barrier(void)
{
    EACH_RANK (rank)
        if (rank->packet.kind < PACKET_BEGIN || rank->packet.kind != world.ranks[0].packet.kind)
            return false;
    return true;
}

/* Returns false at the end of the run. */
static bool leave_barrier(void)
{
    const enum packet_kind kind = world.ranks[0].packet.kind;
    EACH_RANK (rank)
        if (rank->inbox && !world_has_failed())
            report_unreceived(rank->inbox);
    if (kind == PACKET_END && rounds.is_logging) {
        traffic_stop();
        pictures_end_case();
    }
    world.by_rounds = kind == PACKET_BEGIN && world.ranks[0].packet.tag;
    if (kind == PACKET_DONE)
        return false;
    EACH_RANK (rank) {
        if (kind == PACKET_END && rank->packet.tag)
            traffic_add_summary(&rank->reply_body);
        world_release(rank);
    }
    if (kind == PACKET_BEGIN)
        traffic_start();
    return true;
}

void scheduler_run(int size, uint64_t order)
{
    world.size = size;
    world.order = order;
    world.random = (struct generator){order};
    world.had_choice = false;
    world.time = 0;
    world.by_rounds = world.aborted = world.is_out_of_time = false;
    text_free(&world.failure);
    EACH_RANK (rank) {
        const struct start start = {
            .rank = number_of(rank),
            .size = size,
            .order = order,
            .failing_call = number_of(rank) == world.failing_rank ? world.failing_call : 0,
            .can_communicate = world.can_communicate,
            .replaced_site = world.replaced_site};
        text_add_bytes(&rank->reply_body, (const char *)&start, sizeof start);
        text_free(&rank->trying);
        world_release(rank);
    }

    /* A choice is put off until nothing else can happen, so that it has all its candidates. */
    while (!world_has_failed() && !world.aborted && !world.is_out_of_time) {
        struct rank *rank = next_runnable();
        if (world_has_failed())
            return;
        if (rank) {
            give_turn(rank);
            pictures_keep_up();
        } else if (matching_choose()) {
            world_record_progress();
        } else if ((rank = next_poller())) {
            fail_poll(rank, true);
        } else if (pass_time()) {
            continue;
        } else if (!all_at_barrier()) {
            report_deadlock();
        } else if (!leave_barrier()) {
            return;
        }
    }
}
