/* The counts that a test can read. */
#include "traffic.h"

#include "checkers/mpi/ranks.h"
#include "rounds.h"

#include <stdio.h>
#include <string.h>

enum {
    MEMBERS = sizeof(struct rank_traffic) / sizeof(long)
};

static struct ranks_traffic traffic;
static bool counting;
static long start_time;

void traffic_start(void)
{
    memset(&traffic, 0, sizeof traffic);
    rounds_reset(true);
    counting = true;
    start_time = world.time;
}

void traffic_message(const struct transfer *send, const struct transfer *receive)
{
    if (!counting || send->owner == receive->owner)
        return;
    struct rank_traffic *from = &traffic.of[send->owner];
    struct rank_traffic *to = &traffic.of[receive->owner];
    from->messages_sent++;
    to->messages_received++;
    from->bytes_sent += send->note.signature.bytes;
    to->bytes_received += send->note.signature.bytes;
    traffic.messages[send->owner][receive->owner]++;
}

void traffic_part(const struct rank *giver, const struct rank *taker, long bytes)
{
    if (!counting || giver == taker)
        return;
    traffic.of[number_of(giver)].collective_bytes_sent += bytes;
    traffic.of[number_of(taker)].collective_bytes_received += bytes;
}

void traffic_collective(const struct rank *rank)
{
    if (counting)
        traffic.of[number_of(rank)].collectives++;
}

void traffic_work(const struct rank *rank, long units)
{
    if (counting)
        traffic.of[number_of(rank)].work += units;
}

static void sum_up(void)
{
    long most[MEMBERS] = {0};
    long total[MEMBERS] = {0};
    for (int rank = 0; rank < world.size; rank++) {
        long values[MEMBERS];
        memcpy(values, &traffic.of[rank], sizeof values);
        for (size_t i = 0; i < MEMBERS; i++) {
            most[i] = values[i] > most[i] ? values[i] : most[i];
            total[i] += values[i];
        }
    }
    memcpy(&traffic.most, most, sizeof most);
    memcpy(&traffic.total, total, sizeof total);
    traffic.time = world.time - start_time;

    struct text picture = {0};
    traffic.rounds = rounds_play(&picture);
    snprintf(traffic.picture, sizeof traffic.picture, "%s", text_string(&picture));
    text_free(&picture);
}

void traffic_add_summary(struct text *bytes)
{
    if (counting)
        sum_up();
    counting = false;
    text_add_bytes(bytes, (const char *)&traffic, sizeof traffic);
}
