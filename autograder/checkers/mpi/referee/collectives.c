/* On each communicator, the members' collectives match in the order in which they were posted. */
#include "collectives.h"

#include "report.h"
#include "traffic.h"

#include <stdlib.h>

/* Checks that what one member sends is what the other expects, and adds it to what that gets. */
static void pass(struct transfer *const *all, int from, int to, struct text *bytes)
{
    const struct transfer *sender = all[from];
    const struct transfer *receiver = all[to];
    const int lanes = sender->packet.lanes;
    for (int lane = 0; lane < lanes; lane++) {
        const struct part *out = (const struct part *)sender->bytes + (to * lanes + lane);
        const struct part *in = (const struct part *)receiver->bytes + (from * lanes + lane);
        if (out->sent.bytes != in->received.bytes || !signatures_agree(&out->sent, &in->received))
            report_mismatch(sender->owner, &sender->packet, &out->sent, receiver->owner,
                            &receiver->packet, &in->received);
        text_add_bytes(bytes, sender->bytes + out->offset, (size_t)out->sent.bytes);
        traffic_part(sender, receiver, out->sent.bytes);
    }
}

void collectives_settle(const struct transfer *collective)
{
    const int members = collective->packet.members;
    struct transfer *all[MAX_WORLD] = {0};
    for (int i = 0; i < members; i++) {
        all[i] = collective_of(collective_member(collective, i), collective);
        if (!all[i] || !collectives_match(collective, all[i]))
            return;
    }
    struct text results[MAX_WORLD] = {{0}};
    for (int to = 0; to < members; to++)
        for (int from = 0; from < members; from++)
            pass(all, from, to, &results[to]);
    traffic_collective(all, members);
    for (int i = 0; i < members; i++) {
        world_end(all[i]);
        free(all[i]->bytes);
        all[i]->bytes = results[i].bytes;
        all[i]->delivery.bytes = (int64_t)results[i].length;
    }
}
