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
    world_record_progress();
}

void world_release(struct rank *rank)
{
    rank->asked_at = number_of(rank) - MAX_RANKS;
    world_reply(rank);
}

bool world_read(const struct rank *rank, struct packet *packet, char **body)
{
    if (!socket_read(rank->socket, packet, sizeof *packet) || packet->kind > PACKET_DONE ||
        packet->length > (size_t)MAX_RANKS * INT32_MAX)
        return false;
    *body = resize_array(NULL, packet->length + 1, 1);
    (*body)[packet->length] = '\0';
    if (socket_read(rank->socket, *body, packet->length))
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

struct rank *collective_member(const struct rank *rank, int index)
{
    return &world.ranks[((const struct part *)rank->body)[index].member];
}

bool collectives_share_comm(const struct rank *one, const struct rank *other)
{
    return !other->has_reply && one->packet.kind == PACKET_COLLECTIVE &&
           other->packet.kind == PACKET_COLLECTIVE &&
           one->packet.context == other->packet.context &&
           collective_member(one, 0) == collective_member(other, 0);
}

bool collectives_match(const struct rank *one, const struct rank *other)
{
    return collectives_share_comm(one, other) && one->packet.peer == other->packet.peer &&
           strcmp(one->packet.call.name, other->packet.call.name) == 0 &&
           strcmp(one->packet.operation, other->packet.operation) == 0;
}
