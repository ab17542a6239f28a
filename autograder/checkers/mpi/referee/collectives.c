/* Checks that what each member gives is what the other takes, and passes it on. */
#include "collectives.h"

#include "matching.h"
#include "report.h"
#include "rounds.h"
#include "traffic.h"

#include <string.h>

static const struct part *parts_of(const struct rank *rank)
{
    return (const struct part *)rank->body;
}

struct rank *collectives_member(const struct rank *rank, int index)
{
    return &world.ranks[parts_of(rank)[index].member];
}

bool collectives_together(const struct rank *one, const struct rank *other)
{
    return !other->answered && one->note.kind == NOTE_COLLECTIVE &&
           other->note.kind == NOTE_COLLECTIVE && one->note.context == other->note.context &&
           collectives_member(one, 0) == collectives_member(other, 0);
}

bool collectives_alike(const struct rank *one, const struct rank *other)
{
    return collectives_together(one, other) && one->note.peer == other->note.peer &&
           strcmp(one->note.call.name, other->note.call.name) == 0 &&
           strcmp(one->note.operation, other->note.operation) == 0;
}

static void pass(const struct rank *giver, int from, struct rank *taker, int to)
{
    const struct part *given = &parts_of(giver)[to];
    const struct part *taken = &parts_of(taker)[from];
    if (!given->gives && !taken->takes)
        return;
    if (given->given.bytes != taken->taken.bytes || !signatures_agree(&given->given, &taken->taken))
        report_mismatch(number_of(giver), &giver->note, &given->given, number_of(taker),
                        &taker->note, &taken->taken);
    text_add_bytes(&taker->answer_body, giver->body + given->offset, (size_t)given->given.bytes);
    traffic_part(giver, taker, given->given.bytes);
}

void collectives_try(struct rank *rank)
{
    const int members = rank->note.members;
    for (int i = 0; i < members; i++)
        if (!collectives_alike(rank, collectives_member(rank, i)))
            return;
    for (int to = 0; to < members; to++) {
        struct rank *taker = collectives_member(rank, to);
        for (int from = 0; from < members; from++)
            pass(collectives_member(rank, from), from, taker, to);
        traffic_collective(taker);
        rounds_meet(taker, to, members);
        taker->asked_at = number_of(taker) - MAX_RANKS; /* They go on in order of rank. */
        world_answer(taker);
    }
}
