/* Each rank has one port for sending and one for receiving. In a round, a rank sends the oldest of
 * its messages whose receive is posted and whose receiver is free. */
#include "traffic.h"

#include "checkers/mpi/ranks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAWN_ROUNDS = 15,
    LAST_LINE_SIZE = 64,
    NONE = -1,
    MEMBERS = sizeof(struct rank_traffic) / sizeof(long)
};

/* A send, a receive, or a collective. */
struct action {
    int owner;
    bool sends;
    bool is_buffered;
    long partner;
    long leader; /* The action that stands for all the members of a collective; or this one. */
    int members; /* That a leader stands for. */

    /* Each simulation sets these afresh. */
    bool posted;
    bool done;
    int absent; /* The members that a collective still waits for. */
    long round;
};

/* A rank starts an action, or waits for its end. */
struct step {
    long action;
    bool waits;
};

static struct script {
    struct step *steps;
    size_t count;
    size_t next;
    size_t settled; /* No send before this step is still to go. */
    size_t flushed; /* The rank has waited for every buffered send before this step. */
} scripts[MAX_WORLD];

static struct action *actions;
static long action_count;
static bool counting;
static long start_time;
static struct ranks_traffic traffic;

void traffic_start(void)
{
    for (size_t i = 0; i < MAX_WORLD; i++)
        free(scripts[i].steps);
    memset(scripts, 0, sizeof scripts);
    action_count = 0;
    memset(&traffic, 0, sizeof traffic);
    counting = true;
    start_time = world.time;
}

static long add_action(struct action action)
{
    actions = array_grow(actions, (size_t)action_count, sizeof *actions);
    actions[action_count] = action;
    return action_count++;
}

static void add_step(int rank, long action, bool waits)
{
    struct script *script = &scripts[rank];
    script->steps = array_grow(script->steps, script->count, sizeof *script->steps);
    script->steps[script->count++] = (struct step){action, waits};
}

static bool is_logged(const struct transfer *transfer)
{
    return transfer->action != NONE && transfer->action < action_count;
}

void traffic_post(struct transfer *transfer)
{
    transfer->action = NONE;
    if (!counting)
        return;
    transfer->action =
        add_action((struct action){.owner = transfer->owner,
                                   .sends = transfer->packet.kind == PACKET_SEND,
                                   .is_buffered = transfer->packet.mode == SEND_BUFFERED,
                                   .partner = NONE,
                                   .leader = action_count});
    add_step(transfer->owner, transfer->action, false);
}

/* What a rank sends to itself takes no round, so it is left unpaired. */
void traffic_message(const struct transfer *send, const struct transfer *receive)
{
    if (!counting || send->owner == receive->owner)
        return;
    struct rank_traffic *from = &traffic.of[send->owner];
    struct rank_traffic *to = &traffic.of[receive->owner];
    from->messages_sent++;
    to->messages_received++;
    from->bytes_sent += send->packet.signature.bytes;
    to->bytes_received += send->packet.signature.bytes;
    traffic.messages[send->owner][receive->owner]++;
    if (send->packet.tag > traffic.highest_tag)
        traffic.highest_tag = send->packet.tag;
    if (is_logged(send) && is_logged(receive)) {
        actions[send->action].partner = receive->action;
        actions[receive->action].partner = send->action;
    }
}

void traffic_wait(const struct transfer *transfer)
{
    if (is_logged(transfer))
        add_step(transfer->owner, transfer->action, true);
}

void traffic_flush(const struct rank *rank)
{
    struct script *script = &scripts[number_of(rank)];
    for (; counting && script->flushed < script->count; script->flushed++) {
        const struct step step = script->steps[script->flushed];
        if (!step.waits && actions[step.action].is_buffered)
            add_step(number_of(rank), step.action, true);
    }
}

void traffic_work(const struct rank *rank, long units)
{
    if (counting)
        traffic.of[number_of(rank)].work += units;
}

void traffic_part(const struct transfer *sender, const struct transfer *receiver, long bytes)
{
    if (!counting || sender == receiver)
        return;
    traffic.of[sender->owner].collective_bytes_sent += bytes;
    traffic.of[receiver->owner].collective_bytes_received += bytes;
}

void traffic_collective(struct transfer *const *all, int members)
{
    long leader = NONE;
    for (int i = 0; i < members; i++) {
        if (!is_logged(all[i]))
            continue;
        leader = leader == NONE ? all[i]->action : leader;
        actions[all[i]->action].leader = leader;
        actions[leader].members++;
        traffic.of[all[i]->owner].collectives += !all[i]->packet.is_setup;
    }
}

/* Whether the rank got any further. */
static bool advance(struct script *script, long round)
{
    const size_t before = script->next;
    for (; script->next < script->count; script->next++) {
        struct action *action = &actions[actions[script->steps[script->next].action].leader];
        if (script->steps[script->next].waits) {
            if (!action->done)
                break;
        } else {
            action->posted = true;
            action->round = round;
            action->done = action->partner == NONE && --action->absent <= 0;
        }
    }
    return script->next > before;
}

/* The rank that is sent to in this round, or NONE. */
static int send_one(struct script *script, bool *receiving, long round)
{
    for (size_t i = script->settled; i < script->next; i++) {
        struct action *send = &actions[script->steps[i].action];
        if (!send->sends || send->done) {
            script->settled += i == script->settled;
            continue;
        }
        struct action *receive = &actions[send->partner];
        if (receive->posted && !receiving[receive->owner]) {
            send->done = receive->done = receiving[receive->owner] = true;
            send->round = receive->round = round;
            return receive->owner;
        }
    }
    return NONE;
}

/* Adds an arrow for each of its messages, if it is one of the first. False if it has none. */
static bool simulate_round(struct text *arrows, long round)
{
    for (bool moved = true; moved;) {
        moved = false;
        for (int rank = 0; rank < world.size; rank++)
            moved |= advance(&scripts[rank], round);
    }
    bool receiving[MAX_WORLD] = {0};
    bool has_message = false;
    for (int from = 0; from < world.size; from++) {
        const int to = send_one(&scripts[from], receiving, round);
        has_message |= to != NONE;
        if (to != NONE && round <= DRAWN_ROUNDS)
            text_printf(arrows, "  %d>%d", from, to);
    }
    return has_message;
}

/* Returns the number of rounds, and draws the first few. */
static long simulate(struct text *picture)
{
    for (size_t i = 0; i < MAX_WORLD; i++)
        scripts[i].next = scripts[i].settled = 0;
    for (long i = 0; i < action_count; i++) {
        actions[i].posted = actions[i].done = false;
        actions[i].absent = actions[i].members;
    }
    long rounds = 0;
    long drawn = 0;
    for (struct text arrows = {0}; simulate_round(&arrows, rounds + 1); text_free(&arrows))
        if (rounds++ == drawn && drawn < DRAWN_ROUNDS &&
            picture->length + arrows.length < RANKS_PICTURE_SIZE - LAST_LINE_SIZE)
            text_printf(picture, "%s  round %ld:%s", drawn++ > 0 ? "\n" : "", rounds, arrows.bytes);
    if (rounds > drawn)
        text_printf(picture, "\n  and %ld more", rounds - drawn);
    return rounds;
}

void traffic_simulate(void)
{
    struct text picture = {0};
    simulate(&picture);
    text_free(&picture);
}

long traffic_arrival(const struct transfer *transfer)
{
    return is_logged(transfer) ? actions[actions[transfer->action].leader].round : 0;
}

static void sum_up(void)
{
    long max[MEMBERS] = {0};
    long total[MEMBERS] = {0};
    for (int rank = 0; rank < world.size; rank++) {
        long values[MEMBERS];
        memcpy(values, &traffic.of[rank], sizeof values);
        for (size_t i = 0; i < MEMBERS; i++) {
            max[i] = values[i] > max[i] ? values[i] : max[i];
            total[i] += values[i];
        }
    }
    memcpy(&traffic.most, max, sizeof max);
    memcpy(&traffic.total, total, sizeof total);
    traffic.time = world.time - start_time;

    struct text picture = {0};
    traffic.rounds = simulate(&picture);
    snprintf(traffic.picture, sizeof traffic.picture, "%s", text_string(&picture));
    text_free(&picture);
}

void traffic_stop(void)
{
    if (counting)
        sum_up();
    counting = false;
    action_count = 0;
}

void traffic_add_summary(struct text *bytes)
{
    text_add_bytes(bytes, (const char *)&traffic, offsetof(struct ranks_traffic, messages));
    for (int i = 0; i < world.size; i++)
        text_add_bytes(bytes, (const char *)traffic.messages[i], (size_t)world.size * sizeof(long));
}
