/* A message goes to the oldest receive that fits it, and a receive takes a sender's oldest message
 * that fits. So a receive from any rank, which is put off, holds up those behind it. */
#include "matching.h"

#include "collectives.h"
#include "report.h"
#include "rounds.h"
#include "traffic.h"

#include <stdlib.h>

static bool fits(const struct transfer *send, const struct packet *receive)
{
    return send->packet.context == receive->context && send->packet.claim == receive->claim &&
           (receive->peer == ANY || receive->peer == send->owner) &&
           (receive->tag == ANY || receive->tag == send->packet.tag);
}

static struct transfer *oldest_send(const struct rank *rank, const struct packet *receive,
                                    int source)
{
    struct transfer *send = rank->inbox;
    while (send && (send->owner != source || !fits(send, receive)))
        send = send->next;
    return send;
}

static struct transfer *oldest_receive(const struct rank *rank, const struct transfer *send)
{
    struct transfer *receive = rank->receives;
    while (receive && !fits(send, &receive->packet))
        receive = receive->next;
    return receive;
}

static void release(struct transfer *transfer)
{
    rounds_release(transfer);
    free(transfer->bytes);
    free(transfer);
}

static struct delivery delivery_of(const struct transfer *send, int request)
{
    return (struct delivery){request, send->owner, send->packet.tag, send->packet.signature.bytes,
                             false};
}

/* It is not enough that the receive came first in this run: the sender must be able to know. */
static bool is_known(const struct transfer *receive, const struct transfer *send)
{
    return receive->posted_epoch <
           (receive->owner == send->owner ? send->posted_epoch : send->informed_epoch);
}

static void pair(struct transfer *send, struct transfer *receive)
{
    if (send->packet.signature.bytes > receive->packet.signature.bytes ||
        !signatures_agree(&send->packet.signature, &receive->packet.signature))
        report_mismatch(send->owner, &send->packet, &send->packet.signature, receive->owner,
                        &receive->packet, &receive->packet.signature);
    if (send->packet.mode == SEND_READY && !is_known(receive, send))
        report_not_ready(send, receive);
    if (send->packet.mode == SEND_BUFFERED)
        world.ranks[send->owner].buffered -= send->packet.units;
    world_end(send);
    world_end(receive);
    receive->delivery = delivery_of(send, receive->packet.request);
    free(receive->bytes);
    receive->bytes = send->bytes;
    send->bytes = NULL;
    traffic_message(send, receive);
    if (send->detached)
        release(send);
}

/* The message that this receive could take from that source, or NULL. */
static struct transfer *candidate(const struct transfer *receive, int source)
{
    const struct rank *rank = &world.ranks[receive->owner];
    struct transfer *send = oldest_send(rank, &receive->packet, source);
    return send && oldest_receive(rank, send) == receive ? send : NULL;
}

static void settle(struct transfer *receive)
{
    struct transfer *send =
        receive && receive->packet.peer != ANY ? candidate(receive, receive->packet.peer) : NULL;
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

static void post(struct rank *rank, const struct packet *packet, char **body)
{
    struct transfer *transfer = resize_array(NULL, 1, sizeof *transfer);
    *transfer =
        (struct transfer){.owner = number_of(rank),
                          .packet = *packet,
                          .bytes = *body,
                          .detached = packet->mode == SEND_BUFFERED,
                          .posted_epoch = world.epoch,
                          .informed_epoch = rank->informed_epoch,
                          .posted_at = world.time,
                          .delivery = {.request = packet->request, .source = number_of(rank)}};
    rounds_post(transfer);
    *body = NULL;
    if (packet->mode == SEND_BUFFERED)
        rank->buffered += packet->units;
    if (packet->request >= rank->request_room) {
        rank->request_room = 2 * packet->request + 1;
        rank->requests = resize_array(rank->requests, (size_t)rank->request_room, sizeof(void *));
    }
    rank->requests[packet->request] = transfer;
    world_post(transfer);
    if (packet->kind == PACKET_COLLECTIVE)
        collectives_settle(transfer);
    else
        settle(packet->kind == PACKET_SEND ? oldest_receive(&world.ranks[packet->peer], transfer)
                                           : transfer);
}

void matching_take(struct rank *rank, const struct packet *packet, char **body)
{
    if (packet->kind != PACKET_CANCEL && packet->kind != PACKET_DETACH) {
        post(rank, packet, body);
        return;
    }
    struct transfer *transfer = rank->requests[packet->request];
    if (packet->kind == PACKET_DETACH && transfer->ended) {
        release(transfer);
    } else if (packet->kind == PACKET_DETACH) {
        transfer->detached = true;
    } else if (!transfer->ended) {
        world_end(transfer);
        transfer->delivery.cancelled = true;
        settle_all(transfer->packet.kind == PACKET_SEND ? &world.ranks[transfer->packet.peer]
                                                        : rank);
    }
}

static void deliver(struct rank *rank, struct transfer *transfer)
{
    text_add_bytes(&rank->reply_body, (const char *)&transfer->delivery, sizeof transfer->delivery);
    if (transfer->delivery.bytes > 0)
        text_add_bytes(&rank->reply_body, transfer->bytes, (size_t)transfer->delivery.bytes);
    rounds_wait(transfer);
    release(transfer);
}

/* A probe does not see a message that a pending receive will take. */
static struct transfer *probed(const struct rank *rank, int source)
{
    struct transfer *send = oldest_send(rank, &rank->packet, source);
    return send && !oldest_receive(rank, send) ? send : NULL;
}

static void reply_to_probe(struct rank *rank, struct transfer *send)
{
    send->packet.claim = rank->packet.request;
    const struct delivery delivery = delivery_of(send, 0);
    text_add_bytes(&rank->reply_body, (const char *)&delivery, sizeof delivery);
    world_reply(rank);
}

void matching_try(struct rank *rank)
{
    if (rank->packet.kind == PACKET_FLUSH && rank->buffered == 0) {
        rounds_flush(rank);
        world_reply(rank);
    }
    if (rank->packet.kind == PACKET_PROBE && rank->packet.peer != ANY &&
        probed(rank, rank->packet.peer))
        reply_to_probe(rank, probed(rank, rank->packet.peer));
    if (rank->packet.kind != PACKET_WAIT_ALL)
        return;
    struct transfer *transfer;
    for (; (transfer = world_awaited(rank, rank->awaited_ended)); rank->awaited_ended++)
        if (!transfer->ended)
            return;
    const bool together = world_awaited(rank, 0)->packet.kind == PACKET_COLLECTIVE;
    for (size_t i = 0; (transfer = world_awaited(rank, i)); i++)
        deliver(rank, transfer);
    (together ? world_release : world_reply)(rank);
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
    struct transfer *sends[MAX_WORLD];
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
        if (receive->packet.peer == ANY && (send = choose_send(rank, receive, horizon))) {
            pair(send, receive);
            settle_all(rank);
            return true;
        }
    }
    if (rank->packet.kind != PACKET_PROBE || !(send = choose_send(rank, NULL, horizon)))
        return false;
    reply_to_probe(rank, send);
    return true;
}

static bool choose_request(struct rank *rank, struct horizon *horizon)
{
    if (rank->packet.kind != PACKET_WAIT_ANY)
        return false;
    struct transfer *transfer;
    int count = 0;
    for (size_t i = 0; (transfer = world_awaited(rank, i)); i++)
        count += transfer->ended && has_arrived(transfer, horizon);
    if (count == 0)
        return false;
    int skip = world_choose(count);
    for (size_t i = 0; skip >= 0 && (transfer = world_awaited(rank, i)); i++)
        if (transfer->ended && has_arrived(transfer, horizon) && skip-- == 0)
            deliver(rank, transfer);
    world_reply(rank);
    return true;
}

/* The earliest choice of any rank goes first, since what follows from it may be a candidate in a
 * later one. */
bool matching_choose(void)
{
    if (world.by_rounds)
        rounds_simulate();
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
