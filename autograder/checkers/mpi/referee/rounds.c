/* Each rank has one port for sending and one for receiving. In a round, a rank sends the oldest of
 * its messages whose receive is posted and whose receiver is free. */
#include "rounds.h"

#include <stdlib.h>
#include <string.h>

enum {
    DRAWN_ROUNDS = 15,
    NONE = -1
};

/* A send, a receive, or a collective. */
struct action {
    int owner;
    bool sends;
    long partner;
    int members; /* Of a collective. */

    /* Each playing sets these afresh. */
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
} scripts[MAX_RANKS];

static struct action *actions;
static long action_count;
static bool noting;

void rounds_reset(bool takes_notes)
{
    for (size_t i = 0; i < MAX_RANKS; i++)
        free(scripts[i].steps);
    memset(scripts, 0, sizeof scripts);
    action_count = 0;
    noting = takes_notes;
}

static long add_action(struct action action)
{
    actions = resize_array(actions, (size_t)action_count + 1, sizeof *actions);
    actions[action_count] = action;
    return action_count++;
}

static void add_step(int rank, long action, bool waits)
{
    struct script *script = &scripts[rank];
    script->steps = resize_array(script->steps, script->count + 1, sizeof *script->steps);
    script->steps[script->count++] = (struct step){action, waits};
}

static bool is_noted(const struct transfer *transfer)
{
    return transfer->action != NONE && transfer->action < action_count;
}

void rounds_post(struct transfer *transfer)
{
    transfer->action = NONE;
    if (!noting)
        return;
    transfer->action = add_action((struct action){
        .owner = transfer->owner, .sends = transfer->note.kind == NOTE_SEND, .partner = NONE});
    add_step(transfer->owner, transfer->action, false);
}

/* What a rank sends to itself takes no round, so it is left unpaired. */
void rounds_match(const struct transfer *send, const struct transfer *receive)
{
    if (is_noted(send) && is_noted(receive) && send->owner != receive->owner) {
        actions[send->action].partner = receive->action;
        actions[receive->action].partner = send->action;
    }
}

void rounds_wait(const struct transfer *transfer)
{
    if (is_noted(transfer) && actions[transfer->action].partner != NONE)
        add_step(transfer->owner, transfer->action, true);
}

void rounds_meet(const struct rank *member, int index, int members)
{
    if (!noting)
        return;
    if (index == 0)
        add_action((struct action){.partner = NONE, .members = members});
    add_step(number_of(member), action_count - 1, false);
    add_step(number_of(member), action_count - 1, true);
}

/* Whether the rank got any further. */
static bool advance(struct script *script, long round)
{
    const size_t before = script->next;
    for (; script->next < script->count; script->next++) {
        struct action *action = &actions[script->steps[script->next].action];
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

/* Adds an arrow for each of its messages. */
static void play_round(struct text *arrows, long round)
{
    for (bool moved = true; moved;) {
        moved = false;
        for (int rank = 0; rank < world.size; rank++)
            moved |= advance(&scripts[rank], round);
    }
    bool receiving[MAX_RANKS] = {0};
    for (int from = 0; from < world.size; from++) {
        const int to = send_one(&scripts[from], receiving, round);
        if (to != NONE)
            text_printf(arrows, "  %d>%d", from, to);
    }
}

static void rewind_notes(void)
{
    for (size_t i = 0; i < MAX_RANKS; i++)
        scripts[i].next = scripts[i].settled = 0;
    for (long i = 0; i < action_count; i++) {
        actions[i].posted = actions[i].done = false;
        actions[i].absent = actions[i].members;
    }
}

static long play(struct text *picture)
{
    rewind_notes();
    long rounds = 0;
    for (;;) {
        struct text arrows = {0};
        play_round(&arrows, rounds + 1);
        if (arrows.length == 0)
            break;
        if (++rounds <= DRAWN_ROUNDS)
            text_printf(picture, "%s  round %ld:%s", rounds > 1 ? "\n" : "", rounds, arrows.bytes);
        text_free(&arrows);
    }
    if (rounds > DRAWN_ROUNDS)
        text_printf(picture, "\n  and %ld more", rounds - DRAWN_ROUNDS);
    return rounds;
}

void rounds_rehearse(void)
{
    struct text picture = {0};
    play(&picture);
    text_free(&picture);
}

long rounds_arrival(const struct transfer *transfer)
{
    return is_noted(transfer) ? actions[transfer->action].round : 0;
}

long rounds_play(struct text *picture)
{
    const long rounds = play(picture);
    rounds_reset(false);
    return rounds;
}
