/* Each rank has a logical clock, one port for sending and one for receiving. */
#include "traffic.h"

#include "checkers/mpi/ranks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAWN_ROUNDS = 8,
    MEMBERS = sizeof(struct rank_traffic) / sizeof(long)
};

struct ports {
    unsigned char sends_to; /* The rank plus 1, or 0 if the port is free. */
    bool receives;
};

static struct account {
    struct rank_traffic traffic;
    long clock;
    struct ports *ports; /* For each round. */
    long room;
} accounts[MOST_RANKS];

static long rounds;

void traffic_reset(void)
{
    for (size_t i = 0; i < MOST_RANKS; i++)
        free(accounts[i].ports);
    memset(accounts, 0, sizeof accounts);
    rounds = 0;
}

long traffic_round(const struct rank *rank)
{
    return accounts[number_of(rank)].clock;
}

void traffic_reach(const struct rank *rank, long round)
{
    if (round > traffic_round(rank))
        accounts[number_of(rank)].clock = round;
}

static struct ports *ports_in(struct account *account, long round)
{
    if (round >= account->room) {
        const long room = 2 * round + 2;
        account->ports = resize_array(account->ports, (size_t)room, sizeof *account->ports);
        memset(account->ports + account->room, 0,
               (size_t)(room - account->room) * sizeof *account->ports);
        account->room = room;
    }
    return &account->ports[round];
}

long traffic_message(const struct transfer *send, const struct transfer *receive)
{
    long round = send->round > receive->round ? send->round : receive->round;
    if (send->owner == receive->owner)
        return round;
    struct account *from = &accounts[send->owner];
    struct account *to = &accounts[receive->owner];
    do
        round++;
    while (ports_in(from, round)->sends_to || ports_in(to, round)->receives);
    ports_in(from, round)->sends_to = (unsigned char)(receive->owner + 1);
    ports_in(to, round)->receives = true;
    rounds = round > rounds ? round : rounds;

    from->traffic.messages_sent++;
    to->traffic.messages_received++;
    from->traffic.bytes_sent += send->note.signature.bytes;
    to->traffic.bytes_received += send->note.signature.bytes;
    return round;
}

void traffic_part(const struct rank *giver, const struct rank *taker, long bytes)
{
    if (giver == taker)
        return;
    accounts[number_of(giver)].traffic.collective_bytes_sent += bytes;
    accounts[number_of(taker)].traffic.collective_bytes_received += bytes;
}

void traffic_collective(const struct rank *rank, long round)
{
    accounts[number_of(rank)].traffic.collectives++;
    traffic_reach(rank, round);
}

static void draw(char *picture)
{
    struct text text = {0};
    for (long round = 1; round <= rounds && round <= DRAWN_ROUNDS; round++) {
        text_printf(&text, "%s  round %ld:", round > 1 ? "\n" : "", round);
        for (int from = 0; from < world.size; from++)
            if (ports_in(&accounts[from], round)->sends_to)
                text_printf(&text, "  %d>%d", from, ports_in(&accounts[from], round)->sends_to - 1);
    }
    if (rounds > DRAWN_ROUNDS)
        text_printf(&text, "\n  and %ld more", rounds - DRAWN_ROUNDS);
    snprintf(picture, RANKS_PICTURE_SIZE, "%s", text_string(&text));
    text_free(&text);
}

void traffic_add_summary(struct text *bytes)
{
    struct ranks_traffic summary = {.rounds = rounds};
    long most[MEMBERS] = {0};
    long total[MEMBERS] = {0};
    for (int rank = 0; rank < world.size && rank < RANKS_IN_TESTS; rank++) {
        long values[MEMBERS];
        summary.of[rank] = accounts[rank].traffic;
        memcpy(values, &summary.of[rank], sizeof values);
        for (size_t i = 0; i < MEMBERS; i++) {
            most[i] = values[i] > most[i] ? values[i] : most[i];
            total[i] += values[i];
        }
    }
    memcpy(&summary.most, most, sizeof most);
    memcpy(&summary.total, total, sizeof total);
    draw(summary.picture);
    text_add_bytes(bytes, (const char *)&summary, sizeof summary);
}
