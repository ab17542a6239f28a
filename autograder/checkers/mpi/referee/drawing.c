/* A call that returns early is drawn where it is made, and so is the wait for it. A blocking call
 * is drawn where it ends, and before that only if the rank sits out a round. */
#include "drawing.h"

#include "checkers/core/marks.h"

#include <string.h>

/* A row's fraction of its round is row / (row + this), which stays below 1. */
#define ROW_SCALE 1000.0

static struct lane {
    size_t next;        /* The first step of its script that has not been drawn. */
    bool has_entered;   /* The call that waits at that step has been. */
    bool shows_wait;    /* Its last event says that it waits. */
    uint64_t departure; /* The event at which its message of this round leaves, or 0. */
} lanes[MAX_WORLD];

static long present_round;
static long row;

void drawing_start(const char *subject)
{
    trace_restart(TRACE_ROUNDS, subject);
    for (int rank = 0; rank < world.size; rank++)
        trace_name_lane((uint32_t)rank, phrase_format("rank %d", rank));
    memset(lanes, 0, sizeof lanes);
    present_round = 1;
    row = 0;
    rounds_rewind();
}

uint64_t drawing_add(struct trace_event event)
{
    event.time = (double)present_round + (double)row / ((double)row + ROW_SCALE);
    if (event.kind != TRACE_NOTE)
        lanes[event.lane].shows_wait = event.kind == TRACE_WAIT;
    return trace_add(&event);
}

void drawing_next_row(void)
{
    row++;
}

bool drawing_shows_wait(const struct rank *rank)
{
    return lanes[number_of(rank)].shows_wait;
}

static const char *short_name(const struct call *call)
{
    return call->name + (text_starts_with(call->name, "MPI_") ? strlen("MPI_") : 0);
}

static void name_peer(struct trace_event *event, const char *word, int peer)
{
    event->object = peer == ANY ? phrase_format("%s any", word) : word;
    event->shows_value = peer != ANY;
    event->value = peer;
}

/* As in "Isend to 1", "Barrier" or "Bcast root 0". */
static void name_call(struct trace_event *event, const struct call *call,
                      const struct envelope *envelope)
{
    const enum packet_kind kind = envelopes_origin(envelope->call)->kind;
    event->what = short_name(call);
    event->object = NULL;
    if (kind != PACKET_COLLECTIVE)
        name_peer(event, kind == PACKET_SEND ? "to" : "from", envelope->peer);
    else if (envelope->peer != ANY)
        name_peer(event, "root", envelope->peer);
}

static struct trace_event call_event(const struct action *action)
{
    const struct call *call = &envelopes_origin(action->envelope.call)->call;
    struct trace_event event = {
        .lane = (uint32_t)action->owner,
        .code = call->site,
        .detail = phrase_format("%s: %s.", call->name, envelope_words(&action->envelope))};
    name_call(&event, call, &action->envelope);
    return event;
}

static struct trace_event wait_event(int rank, const struct call *call,
                                     const struct envelope *awaited)
{
    const struct origin *origin = envelopes_origin(awaited->call);
    const bool is_message = origin->kind != PACKET_COLLECTIVE;
    struct trace_event event = {.kind = TRACE_WAIT,
                                .lane = (uint32_t)rank,
                                .code = call->site,
                                .what = "wait",
                                .object =
                                    is_message ? NULL : phrase_format("in %s", short_name(call)),
                                .detail = phrase_format("%s waits %s %s.", call->name,
                                                        origin->kind == PACKET_SEND ? "to send"
                                                        : is_message                ? "to receive"
                                                                     : "for the other members of",
                                                        envelope_words(awaited))};
    if (is_message)
        name_peer(&event, "for", awaited->peer);
    return event;
}

/* The first member that is elsewhere, or has made another call. */
static int missing_member(const struct transfer *collective)
{
    for (int i = 0; i < collective->packet.members; i++) {
        const struct rank *member = collective_member(collective, i);
        const struct transfer *theirs = collective_of(member, collective);
        if (!theirs || !collectives_match(theirs, collective))
            return number_of(member);
    }
    return ANY;
}

static const struct transfer *first_unended(const struct rank *rank)
{
    const struct transfer *transfer;
    for (size_t i = 0; (transfer = world_awaited(rank, i)); i++)
        if (!transfer->ended)
            return transfer;
    for (int to = 0; to < world.size && rank->packet.kind == PACKET_FLUSH; to++)
        for (transfer = world.ranks[to].inbox; transfer; transfer = transfer->next)
            if (transfer->owner == number_of(rank) && transfer->packet.mode == SEND_BUFFERED)
                return transfer;
    return NULL;
}

struct trace_event drawing_present_wait(const struct rank *rank, bool names_call)
{
    const uint32_t lane = (uint32_t)number_of(rank);
    const struct transfer *transfer = world_is_waiting(rank) ? first_unended(rank) : NULL;
    if (!transfer && !(world_is_waiting(rank) && rank->packet.kind == PACKET_PROBE))
        return (struct trace_event){.lane = lane, .peer = lane};
    const struct packet *packet = transfer ? &transfer->packet : &rank->packet;
    const struct envelope awaited = envelope_of(packet, transfer ? transfer->bytes : NULL);
    struct trace_event event = wait_event((int)lane, &rank->packet.call, &awaited);
    const int peer =
        transfer && packet->kind == PACKET_COLLECTIVE ? missing_member(transfer) : packet->peer;
    event.peer = peer == ANY ? lane : (uint32_t)peer;
    if (names_call)
        name_call(&event, &rank->packet.call, &awaited);
    return event;
}

/* A call that waits for several transfers has a step for each. */
static bool starts_call(const struct script *script, size_t index)
{
    return index == 0 || !script->steps[index - 1].waits ||
           script->steps[index - 1].call != script->steps[index].call;
}

/* Returns whether that has added an event. */
static bool draw_step(int rank, struct lane *lane)
{
    const struct step *step = &rounds.scripts[rank].steps[lane->next++];
    const struct action *action = &rounds.actions[step->action];
    const struct origin *origin = envelopes_origin(action->envelope.call);
    const bool is_to_self = origin->kind != PACKET_COLLECTIVE && action->envelope.peer == rank;
    lane->has_entered = false;
    if (step->waits == origin->returns_early ||
        (step->waits && origin->kind != PACKET_COLLECTIVE && !is_to_self))
        return false;
    const uint64_t number = drawing_add(call_event(action));
    if (!step->waits && step->action == rounds.sent[rank])
        lane->departure = number;
    return true;
}

/* The call that waits for what another has started, such as MPI_Waitall. */
static bool enter_wait(int rank, struct lane *lane)
{
    const struct script *script = &rounds.scripts[rank];
    const struct step *step = &script->steps[lane->next];
    const struct envelope *awaited = &rounds.actions[step->action].envelope;
    const bool is_new = !lane->has_entered && starts_call(script, lane->next);
    lane->has_entered = true;
    if (!is_new || !envelopes_origin(awaited->call)->returns_early)
        return false;
    const struct call *call = &envelopes_origin(step->call)->call;
    struct trace_event event = wait_event(rank, call, awaited);
    drawing_add((struct trace_event){.kind = TRACE_WAIT,
                                     .lane = event.lane,
                                     .code = event.code,
                                     .what = short_name(call),
                                     .detail = event.detail});
    return true;
}

static struct action *leader_at(int rank)
{
    const long action = rounds.scripts[rank].steps[lanes[rank].next].action;
    return &rounds.actions[rounds.actions[action].leader];
}

/* Goes on to the lane's next event, but stops at the end of a collective. Returns whether it has
 * added one. */
static bool draw_call(int rank)
{
    const struct script *script = &rounds.scripts[rank];
    struct lane *lane = &lanes[rank];
    while (lane->next < script->count) {
        const bool waits = script->steps[lane->next].waits;
        if (waits && enter_wait(rank, lane))
            return true;
        if (lane->next == script->next || (waits && leader_at(rank)->members > 0))
            return false;
        leader_at(rank)->undrawn -= !waits;
        if (draw_step(rank, lane))
            return true;
    }
    return false;
}

/* Members leave a collective in the first row in which all have come to it. */
static bool draw_row(void)
{
    bool has_event[MAX_WORLD] = {0};
    bool has_moved = false;
    for (int rank = 0; rank < world.size; rank++)
        has_moved |= has_event[rank] = draw_call(rank);
    for (int rank = 0; rank < world.size; rank++) {
        if (!has_event[rank] && lanes[rank].next < rounds.scripts[rank].next &&
            leader_at(rank)->undrawn <= 0) {
            draw_step(rank, &lanes[rank]);
            has_moved = true;
        }
    }
    row += has_moved;
    return has_moved;
}

static void draw_idle(int rank)
{
    const struct script *script = &rounds.scripts[rank];
    if (script->next < script->count) {
        const struct step *step = &script->steps[script->next];
        drawing_add(wait_event(rank, &envelopes_origin(step->call)->call,
                               &rounds.actions[step->action].envelope));
        return;
    }
    const struct trace_event event = drawing_present_wait(&world.ranks[rank], false);
    if (event.kind == TRACE_WAIT)
        drawing_add(event);
}

/* Both ends of an arrow describe the message as it was sent. */
static uint64_t draw_end(const struct action *end, const struct action *send, uint64_t from)
{
    const struct call *call = &envelopes_origin(end->envelope.call)->call;
    return drawing_add((struct trace_event){
        .lane = (uint32_t)end->owner,
        .code = call->site,
        .from = from,
        .what = end == send ? "send to" : "recv from",
        .shows_value = true,
        .value = rounds.actions[end->partner].owner,
        .detail = phrase_format("%s: rank %d sends %s.", call->name, send->owner,
                                envelope_words(&send->envelope))});
}

static void draw_messages(void)
{
    const struct action *incoming[MAX_WORLD] = {0};
    for (int rank = 0; rank < world.size; rank++) {
        const struct action *send =
            rounds.sent[rank] == NONE ? NULL : &rounds.actions[rounds.sent[rank]];
        if (send)
            incoming[rounds.actions[send->partner].owner] = send;
        if (send && !lanes[rank].departure)
            lanes[rank].departure = draw_end(send, send, 0);
    }
    for (int rank = 0; rank < world.size; rank++)
        if (!incoming[rank] && !lanes[rank].departure && !lanes[rank].shows_wait)
            draw_idle(rank);
    row++;
    for (int rank = 0; rank < world.size; rank++) {
        const struct action *send = incoming[rank];
        if (send) {
            draw_end(&rounds.actions[send->partner], send, lanes[send->owner].departure);
            lanes[send->owner].departure = 0;
        }
    }
    row++;
}

static size_t steps_ahead(void)
{
    size_t count = 0;
    for (int rank = 0; rank < world.size; rank++)
        count += rounds.scripts[rank].count - rounds.scripts[rank].next;
    return count;
}

/* The calls that follow the last message stay in its round, so no round is without an arrow. */
void drawing_add_rounds(size_t ahead)
{
    for (int rank = 0; rank < world.size; rank++)
        lanes[rank].next = rounds.scripts[rank].next;
    while (ahead == 0 || steps_ahead() > ahead) {
        const bool has_message = rounds_next();
        if (rounds.round > present_round) {
            present_round = rounds.round;
            row = 0;
        }
        while (draw_row())
            continue;
        if (!has_message)
            return;
        draw_messages();
    }
}
