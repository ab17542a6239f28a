/* Sums as the messages pass, and the rounds once they all have. */
#include "traffic.h"

#include "checkers/mpi/ranks.h"
#include "rounds.h"

#include <stdio.h>
#include <string.h>

enum {
    DRAWN_ROUNDS = 15,
    LAST_LINE_SIZE = 64,
    MEMBERS = sizeof(struct rank_traffic) / sizeof(long)
};

static long start_time;
static struct ranks_traffic traffic;

void traffic_start(void)
{
    rounds_start();
    memset(&traffic, 0, sizeof traffic);
    start_time = world.time;
}

/* What a rank sends to itself takes no round, so it is left unpaired. */
void traffic_message(const struct transfer *send, const struct transfer *receive)
{
    if (!rounds.is_logging || send->owner == receive->owner)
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
    rounds_pair(send, receive);
}

void traffic_work(const struct rank *rank, long units)
{
    if (rounds.is_logging)
        traffic.of[number_of(rank)].work += units;
}

void traffic_part(const struct transfer *sender, const struct transfer *receiver, long bytes)
{
    if (!rounds.is_logging || sender == receiver)
        return;
    traffic.of[sender->owner].collective_bytes_sent += bytes;
    traffic.of[receiver->owner].collective_bytes_received += bytes;
}

void traffic_collective(struct transfer *const *all, int members)
{
    for (int i = 0; i < members; i++)
        if (rounds.is_logging && all[i]->action != NONE)
            traffic.of[all[i]->owner].collectives += !all[i]->packet.is_setup;
    rounds_join(all, members);
}

/* False if there is no room for it. */
static bool draw_round(struct text *picture)
{
    struct text arrows = {0};
    for (int from = 0; from < world.size; from++)
        if (rounds.sent[from] != NONE)
            text_printf(&arrows, "  %d>%d", from,
                        rounds.actions[rounds.actions[rounds.sent[from]].partner].owner);
    const bool fits = picture->length + arrows.length < RANKS_PICTURE_SIZE - LAST_LINE_SIZE;
    if (fits)
        text_printf(picture, "%s  round %ld:%s", rounds.round > 1 ? "\n" : "", rounds.round,
                    arrows.bytes);
    text_free(&arrows);
    return fits;
}

/* Returns the number of rounds, and draws the first few. */
static long simulate(struct text *picture)
{
    long drawn = 0;
    for (rounds_rewind(); rounds_next();)
        if (rounds.round == drawn + 1 && drawn < DRAWN_ROUNDS)
            drawn += draw_round(picture);
    if (rounds.round > drawn)
        text_printf(picture, "\n  and %ld more", rounds.round - drawn);
    return rounds.round;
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
    sum_up();
    rounds.is_logging = false;
}

void traffic_add_summary(struct text *bytes)
{
    text_add_bytes(bytes, (const char *)&traffic, offsetof(struct ranks_traffic, messages));
    for (int i = 0; i < world.size; i++)
        text_add_bytes(bytes, (const char *)traffic.messages[i], (size_t)world.size * sizeof(long));
}
