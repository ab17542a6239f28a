/* A message goes to the oldest receive that fits it, and a receive takes a sender's oldest message
 * that fits. So a receive from any rank, which is put off, holds up those behind it. */
#include "matching.h"

#include "report.h"
#include "rounds.h"
#include "traffic.h"

#include <stdlib.h>
#include <string.h>

bool signatures_agree(const struct signature *given, const struct signature *taken)
{
    const int64_t one = (int64_t)strlen(given->pattern);
    const int64_t other = (int64_t)strlen(taken->pattern);
    for (int64_t i = 0; i < one * other && i < given->elements && i < taken->elements; i++)
        if (given->pattern[i % one] != taken->pattern[i % other])
            return false;
    return true;
}

static bool fits(const struct transfer *send, const struct note *receive)
{
    return send->note.context == receive->context &&
           (receive->peer == ANY || receive->peer == send->owner) &&
           (receive->tag == ANY || receive->tag == send->note.tag);
}

static struct transfer *oldest_send(const struct rank *rank, const struct note *receive, int source)
{
    struct transfer *send = rank->inbox;
    while (send && (send->owner != source || !fits(send, receive)))
        send = send->next;
    return send;
}

static struct transfer *oldest_receive(const struct rank *rank, const struct transfer *send)
{
    struct transfer *receive = rank->receives;
    while (receive && !fits(send, &receive->note))
        receive = receive->next;
    return receive;
}

static struct transfer **list_of(const struct transfer *transfer)
{
    return transfer->note.kind == NOTE_SEND ? &world.ranks[transfer->note.peer].inbox
                                            : &world.ranks[transfer->owner].receives;
}

/* The link that points to the transfer, or the end of its list. */
static struct transfer **link_to(const struct transfer *transfer)
{
    struct transfer **link = list_of(transfer);
    while (*link && *link != transfer)
        link = &(*link)->next;
    return link;
}

static void end(struct transfer *transfer)
{
    *link_to(transfer) = transfer->next;
    transfer->ended = true;
    transfer->ended_at = world.time;
}

static void release(struct transfer *transfer)
{
    free(transfer->bytes);
    free(transfer);
}

static struct delivery delivery_of(const struct transfer *send, int request)
{
    return (struct delivery){request, send->owner, send->note.tag, send->note.signature.bytes,
                             false};
}

static void pair(struct transfer *send, struct transfer *receive)
{
    if (send->note.signature.bytes > receive->note.signature.bytes ||
        !signatures_agree(&send->note.signature, &receive->note.signature))
        report_mismatch(send->owner, &send->note, &send->note.signature, receive->owner,
                        &receive->note, &receive->note.signature);
    end(send);
    end(receive);
    receive->delivery = delivery_of(send, receive->note.request);
    receive->bytes = send->bytes;
    send->bytes = NULL;
    traffic_message(send, receive);
    rounds_match(send, receive);
    if (send->detached)
        release(send);
}

/* The message that this receive could take from that source, or NULL. */
static struct transfer *candidate(const struct transfer *receive, int source)
{
    const struct rank *rank = &world.ranks[receive->owner];
    struct transfer *send = oldest_send(rank, &receive->note, source);
    return send && oldest_receive(rank, send) == receive ? send : NULL;
}

static void settle(struct transfer *receive)
{
    struct transfer *send =
        receive && receive->note.peer != ANY ? candidate(receive, receive->note.peer) : NULL;
    if (send)
        pair(send, receive);
}

static void settle_all(const struct rank *rank)
{
    for (struct transfer *receive = rank->receives, *next; receive; receive = next) {
        next = receive->next;
        settle(receive);
    }
}

static void post(struct rank *rank, const struct note *note, char *body)
{
    struct transfer *transfer = resize_array(NULL, 1, sizeof *transfer);
    *transfer =
        (struct transfer){.owner = number_of(rank),
                          .note = *note,
                          .posted_at = world.time,
                          .delivery = {.request = note->request, .source = number_of(rank)}};
    rounds_post(transfer);
    if (note->kind == NOTE_SEND)
        transfer->bytes = body;
    else
        free(body);
    if (note->request >= rank->request_room) {
        rank->request_room = 2 * note->request + 1;
        rank->requests = resize_array(rank->requests, (size_t)rank->request_room, sizeof(void *));
    }
    rank->requests[note->request] = *link_to(transfer) = transfer;
    settle(note->kind == NOTE_SEND ? oldest_receive(&world.ranks[note->peer], transfer) : transfer);
}

void matching_take(struct rank *rank, const struct note *note, char *body)
{
    if (note->kind == NOTE_SEND || note->kind == NOTE_RECEIVE) {
        post(rank, note, body);
        return;
    }
    free(body);
    struct transfer *transfer = rank->requests[note->request];
    if (note->kind == NOTE_DETACH && transfer->ended) {
        release(transfer);
    } else if (note->kind == NOTE_DETACH) {
        transfer->detached = true;
    } else if (!transfer->ended) {
        end(transfer);
        transfer->delivery.cancelled = true;
        settle_all(transfer->note.kind == NOTE_SEND ? &world.ranks[transfer->note.peer] : rank);
    }
}

struct transfer *matching_awaited(const struct rank *rank, size_t index)
{
    const bool waits = rank->note.kind == NOTE_WAIT_ALL || rank->note.kind == NOTE_WAIT_ANY;
    if (!waits || index >= rank->note.length / sizeof(int))
        return NULL;
    return rank->requests[((const int *)rank->body)[index]];
}

static void deliver(struct rank *rank, struct transfer *transfer)
{
    text_add_bytes(&rank->answer_body, (const char *)&transfer->delivery,
                   sizeof transfer->delivery);
    if (transfer->delivery.bytes > 0)
        text_add_bytes(&rank->answer_body, transfer->bytes, (size_t)transfer->delivery.bytes);
    rounds_wait(transfer);
    release(transfer);
}

/* A probe does not see a message that a pending receive will take. */
static struct transfer *probed(const struct rank *rank, int source)
{
    struct transfer *send = oldest_send(rank, &rank->note, source);
    return send && !oldest_receive(rank, send) ? send : NULL;
}

static void answer_probe(struct rank *rank, const struct transfer *send)
{
    const struct delivery delivery = delivery_of(send, 0);
    text_add_bytes(&rank->answer_body, (const char *)&delivery, sizeof delivery);
    world_answer(rank);
}

void matching_try(struct rank *rank)
{
    if (rank->note.kind == NOTE_PROBE && rank->note.peer != ANY && probed(rank, rank->note.peer))
        answer_probe(rank, probed(rank, rank->note.peer));
    if (rank->note.kind != NOTE_WAIT_ALL)
        return;
    struct transfer *transfer;
    for (size_t i = 0; (transfer = matching_awaited(rank, i)); i++)
        if (!transfer->ended)
            return;
    for (size_t i = 0; (transfer = matching_awaited(rank, i)); i++)
        deliver(rank, transfer);
    world_answer(rank);
}

/* Choices are made among what has arrived by `now`. `next` is the earliest of the rest. */
struct horizon {
    long now;
    long next;
};

/* An unmatched send arrives when it is posted, and a request when it ends. */
static long arrival_of(const struct transfer *transfer)
{
    if (world.by_rounds)
        return rounds_arrival(transfer);
    return transfer->ended ? transfer->ended_at : transfer->posted_at;
}

static bool has_arrived(const struct transfer *transfer, struct horizon *horizon)
{
    const long arrival = arrival_of(transfer);
    if (arrival > horizon->now && arrival < horizon->next)
        horizon->next = arrival;
    return arrival <= horizon->now;
}

/* receive is NULL for the rank's probe. */
static struct transfer *choose_send(const struct rank *rank, const struct transfer *receive,
                                    struct horizon *horizon)
{
    struct transfer *sends[MAX_RANKS];
    int count = 0;
    for (int source = 0; source < world.size; source++) {
        sends[count] = receive ? candidate(receive, source) : probed(rank, source);
        count += sends[count] && has_arrived(sends[count], horizon);
    }
    return count > 0 ? sends[world_choose(count)] : NULL;
}

static bool choose_source(struct rank *rank, struct horizon *horizon)
{
    struct transfer *send;
    for (struct transfer *receive = rank->receives; receive; receive = receive->next) {
        if (receive->note.peer == ANY && (send = choose_send(rank, receive, horizon))) {
            pair(send, receive);
            settle_all(rank);
            return true;
        }
    }
    if (rank->note.kind != NOTE_PROBE || !(send = choose_send(rank, NULL, horizon)))
        return false;
    answer_probe(rank, send);
    return true;
}

static bool choose_request(struct rank *rank, struct horizon *horizon)
{
    if (rank->note.kind != NOTE_WAIT_ANY)
        return false;
    struct transfer *transfer;
    int count = 0;
    for (size_t i = 0; (transfer = matching_awaited(rank, i)); i++)
        count += transfer->ended && has_arrived(transfer, horizon);
    if (count == 0)
        return false;
    int skip = world_choose(count);
    for (size_t i = 0; skip >= 0 && (transfer = matching_awaited(rank, i)); i++)
        if (transfer->ended && has_arrived(transfer, horizon) && skip-- == 0)
            deliver(rank, transfer);
    world_answer(rank);
    return true;
}

/* The earliest choice of any rank goes first, since what follows from it may be a candidate in a
 * later one. */
bool matching_choose(void)
{
    if (world.by_rounds)
        rounds_rehearse();
    for (long now = 0; now != NEVER;) {
        struct horizon horizon = {now, NEVER};
        EACH_RANK (rank)
            if (choose_source(rank, &horizon))
                return true;
        EACH_RANK (rank)
            if (choose_request(rank, &horizon))
                return true;
        now = horizon.next;
    }
    return false;
}
