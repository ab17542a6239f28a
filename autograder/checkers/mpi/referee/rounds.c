/* Each rank has one port for sending and one for receiving. In a round, a rank sends the oldest of
 * its messages whose receive is posted and whose receiver is free. */
#include "rounds.h"

#include "lib/trace.h"

#include <stdlib.h>

struct rounds rounds;

/* The actions that rounds_trim has freed are linked through `partner`. */
static long first_free;

void rounds_start(void)
{
    for (size_t i = 0; i < MAX_WORLD; i++)
        free(rounds.scripts[i].steps);
    rounds = (struct rounds){.is_logging = true, .actions = rounds.actions};
    first_free = NONE;
}

static long take_action(void)
{
    const long index = first_free;
    if (index != NONE) {
        first_free = rounds.actions[index].partner;
        return index;
    }
    rounds.actions = array_grow(rounds.actions, (size_t)rounds.action_count, sizeof(struct action));
    return rounds.action_count++;
}

static void add_step(int rank, long action, bool waits)
{
    struct script *script = &rounds.scripts[rank];
    const int call = waits && trace_wanted ? envelopes_call(&world.ranks[rank].packet) : 0;
    script->steps = array_grow(script->steps, script->count, sizeof *script->steps);
    script->steps[script->count++] = (struct step){action, waits, call};
    rounds.step_count++;
}

/* NULL if it is not in the log. */
static struct action *action_of(const struct transfer *transfer)
{
    const bool is_logged =
        rounds.is_logging && transfer->action != NONE && transfer->action < rounds.action_count;
    return is_logged ? &rounds.actions[transfer->action] : NULL;
}

void rounds_post(struct transfer *transfer)
{
    transfer->action = rounds.is_logging ? take_action() : NONE;
    if (transfer->action == NONE)
        return;
    *action_of(transfer) = (struct action){.owner = transfer->owner,
                                           .sends = transfer->packet.kind == PACKET_SEND,
                                           .is_buffered = transfer->packet.mode == SEND_BUFFERED,
                                           .is_open = true,
                                           .partner = NONE,
                                           .leader = transfer->action};
    if (trace_wanted)
        action_of(transfer)->envelope = envelope_of(&transfer->packet, transfer->bytes);
    add_step(transfer->owner, transfer->action, false);
}

/* A simulation takes what is unmatched for done, so this and rounds_join take that back. */
void rounds_pair(const struct transfer *send, const struct transfer *receive)
{
    if (!action_of(send) || !action_of(receive))
        return;
    action_of(send)->partner = receive->action;
    action_of(receive)->partner = send->action;
    action_of(send)->done = action_of(receive)->done = false;
}

void rounds_join(struct transfer *const *all, int members)
{
    struct action *leader = NULL;
    int absent = 0;
    for (int i = 0; i < members; i++) {
        struct action *member = action_of(all[i]);
        if (!member)
            continue;
        leader = leader ? leader : member;
        member->leader = leader - rounds.actions;
        absent += !member->posted;
        leader->members++;
        leader->absent = leader->undrawn = absent;
        leader->done = false;
    }
}

void rounds_wait(const struct transfer *transfer)
{
    if (action_of(transfer))
        add_step(transfer->owner, transfer->action, true);
}

void rounds_flush(const struct rank *rank)
{
    struct script *script = &rounds.scripts[number_of(rank)];
    for (; rounds.is_logging && script->flushed < script->count; script->flushed++) {
        const struct step step = script->steps[script->flushed];
        if (!step.waits && rounds.actions[step.action].is_buffered)
            add_step(number_of(rank), step.action, true);
    }
}

void rounds_release(const struct transfer *transfer)
{
    if (action_of(transfer))
        action_of(transfer)->is_open = false;
}

/* Whether the rank got any further. */
static bool advance(struct script *script, long round)
{
    const size_t before = script->next;
    for (; script->next < script->count; script->next++) {
        const struct step *step = &script->steps[script->next];
        struct action *action = &rounds.actions[rounds.actions[step->action].leader];
        if (step->waits) {
            if (!action->done)
                break;
        } else {
            rounds.actions[step->action].posted = true;
            action->round = round;
            action->done = action->partner == NONE && --action->absent <= 0;
        }
    }
    return script->next > before;
}

/* The action that is sent in this round, or NONE. */
static long send_one(struct script *script, bool *receiving, long round)
{
    for (size_t i = script->settled; i < script->next; i++) {
        struct action *send = &rounds.actions[script->steps[i].action];
        if (!send->sends || send->done) {
            script->settled += i == script->settled;
            continue;
        }
        struct action *receive = &rounds.actions[send->partner];
        if (receive->posted && !receiving[receive->owner]) {
            send->done = receive->done = receiving[receive->owner] = true;
            send->round = receive->round = round;
            return script->steps[i].action;
        }
    }
    return NONE;
}

void rounds_rewind(void)
{
    rounds.round = 0;
    for (size_t i = 0; i < MAX_WORLD; i++)
        rounds.scripts[i].next = rounds.scripts[i].settled = 0;
    for (long i = 0; i < rounds.action_count; i++) {
        struct action *action = &rounds.actions[i];
        action->posted = action->done = false;
        action->absent = action->undrawn = action->members;
    }
}

bool rounds_next(void)
{
    for (bool moved = true; moved;) {
        moved = false;
        for (int rank = 0; rank < world.size; rank++)
            moved |= advance(&rounds.scripts[rank], rounds.round + 1);
    }
    bool receiving[MAX_WORLD] = {0};
    bool has_message = false;
    for (int from = 0; from < world.size; from++) {
        rounds.sent[from] = send_one(&rounds.scripts[from], receiving, rounds.round + 1);
        has_message |= rounds.sent[from] != NONE;
    }
    rounds.round += has_message;
    return has_message;
}

void rounds_simulate(void)
{
    rounds_rewind();
    while (rounds.is_logging && rounds_next())
        continue;
}

long rounds_arrival(const struct transfer *transfer)
{
    return action_of(transfer) ? rounds.actions[action_of(transfer)->leader].round : 0;
}

static void keep_action(struct action *action)
{
    action->is_needed = rounds.actions[action->leader].is_needed = true;
    if (action->partner != NONE)
        rounds.actions[action->partner].is_needed = true;
}

/* Of the steps that it has passed, a script keeps the sends that may yet go. */
static void trim_script(struct script *script)
{
    const struct script old = *script;
    *script = (struct script){.steps = old.steps};
    for (size_t i = 0; i < old.count; i++) {
        struct action *action = &rounds.actions[old.steps[i].action];
        if (i < old.next && !(action->sends && (action->is_open || !action->done)))
            continue;
        keep_action(action);
        script->steps[script->count++] = old.steps[i];
        script->next += i < old.next;
        script->flushed += i < old.flushed;
    }
    rounds.step_count -= old.count - script->count;
}

void rounds_trim(void)
{
    for (long i = 0; i < rounds.action_count; i++)
        rounds.actions[i].is_needed = false;
    for (long i = 0; i < rounds.action_count; i++)
        if (rounds.actions[i].is_open)
            keep_action(&rounds.actions[i]);
    for (int rank = 0; rank < world.size; rank++)
        trim_script(&rounds.scripts[rank]);
    first_free = NONE;
    for (long i = 0; i < rounds.action_count; i++) {
        if (!rounds.actions[i].is_needed) {
            rounds.actions[i].partner = first_free;
            first_free = i;
        }
    }
}
