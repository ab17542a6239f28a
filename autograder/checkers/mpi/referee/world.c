/* The referee's state, and the questions that its other parts ask of it. */
#include "world.h"

#include <stdlib.h>
#include <string.h>

struct world world;

int world_choose(int count)
{
    world.had_choice |= count > 1;
    if (world.order <= 2)
        return world.order == 2 ? count - 1 : 0;
    return (int)generator_below(&world.random, (uint32_t)count);
}

void world_record_progress(void)
{
    world.epoch++;
    world.idle_polls = 0;
}

void world_reply(struct rank *rank)
{
    rank->has_reply = true;
    rank->reply = (struct reply){.length = rank->reply_body.length};
    rank->informed_epoch = world.epoch;
    world_record_progress();
}

void world_release(struct rank *rank)
{
    rank->asked_at = number_of(rank) - MAX_WORLD;
    world_reply(rank);
}

static struct transfer **list_of(const struct transfer *transfer)
{
    const enum packet_kind kind = transfer->packet.kind;
    return kind == PACKET_SEND      ? &world.ranks[transfer->packet.peer].inbox
           : kind == PACKET_RECEIVE ? &world.ranks[transfer->owner].receives
                                    : &world.ranks[transfer->owner].collectives;
}

void world_post(struct transfer *transfer)
{
    struct transfer **first = list_of(transfer);
    transfer->previous = *first ? (*first)->previous : transfer;
    *(*first ? &transfer->previous->next : first) = transfer;
    (*first)->previous = transfer;
}

void world_end(struct transfer *transfer)
{
    struct transfer **first = list_of(transfer);
    (transfer->next ? transfer->next : *first)->previous = transfer->previous;
    *(transfer == *first ? first : &transfer->previous->next) = transfer->next;
    transfer->ended = true;
    transfer->ended_at = world.time;
}

bool world_read(int stream, struct packet *packet, char **body)
{
    if (!stream_read(stream, packet, sizeof *packet) || packet->kind > PACKET_DONE ||
        packet->length > (size_t)MAX_WORLD * INT32_MAX)
        return false;
    *body = resize_array(NULL, packet->length + 1, 1);
    (*body)[packet->length] = '\0';
    if (stream_read(stream, *body, packet->length))
        return true;
    free(*body);
    return false;
}

struct transfer *world_awaited(const struct rank *rank, size_t index)
{
    const bool waits = rank->packet.kind == PACKET_WAIT_ALL || rank->packet.kind == PACKET_WAIT_ANY;
    if (!waits || index >= rank->packet.length / sizeof(int))
        return NULL;
    return rank->requests[((const int *)rank->body)[index]];
}

bool signatures_agree(const struct signature *sent, const struct signature *received)
{
    const int64_t one = (int64_t)strlen(sent->pattern);
    const int64_t other = (int64_t)strlen(received->pattern);
    for (int64_t i = 0; i < one * other && i < sent->elements && i < received->elements; i++)
        if (sent->pattern[i % one] != received->pattern[i % other])
            return false;
    return true;
}

struct rank *collective_member(const struct transfer *collective, int index)
{
    const struct part *parts = (const struct part *)collective->bytes;
    return &world.ranks[parts[(size_t)index * (size_t)collective->packet.lanes].member];
}

struct transfer *collective_of(const struct rank *rank, const struct transfer *collective)
{
    struct transfer *own = rank->collectives;
    while (own && (own->packet.context != collective->packet.context ||
                   collective_member(own, 0) != collective_member(collective, 0)))
        own = own->next;
    return own;
}

bool collectives_match(const struct transfer *one, const struct transfer *other)
{
    return one->packet.peer == other->packet.peer && one->packet.lanes == other->packet.lanes &&
           strcmp(one->packet.call.name, other->packet.call.name) == 0 &&
           strcmp(one->packet.operation, other->packet.operation) == 0;
}
