/* Deadlocks and mismatches, with each rank's line. */
#include "report.h"

#include "lib/trace.h"

#include <string.h>

enum {
    MAX_TRANSFERS_SHOWN = 3
};

void report_fault(const struct rank *culprit, enum finding_kind kind, const char *marked)
{
    if (world_has_failed())
        return;
    struct text text = {0};
    text_add(&text, *marked ? marked : "The test failed.");
    if (!strstr(text.bytes, text_string(&world.failure)))
        text_printf(&text, "%s%s", text_ends_with(text.bytes, "\n") ? "" : "\n",
                    world.failure.bytes);
    const struct subject subject = {world.program, world.is_program, true};
    world.finding = marks_resolve(subject, kind, text.bytes);
    world.culprit = number_of(culprit);
    if (trace_wanted && !world.blamed[world.culprit])
        world.blamed[world.culprit] = marks_first_blamed(subject, marked);
    text_free(&text);
}

static void finish(struct text *text, enum finding_kind kind, int culprit, const char *advice)
{
    text_printf(text, "%s%s", mark_quotes(), advice);
    report_fault(&world.ranks[culprit], kind, text->bytes);
    text_free(text);
}

static void add_call(struct text *text, int rank, const struct call *call)
{
    if (!world_has_failed())
        world.blamed[rank] = call->site;
    text_printf(text, "  rank %d  in %s at %s", rank, call->name, mark_place(call->site));
}

static void add_amount(struct text *text, const struct signature *signature)
{
    text_printf(text, "%d of %s (%ld bytes)\n", signature->count, signature->type,
                (long)signature->bytes);
}

void report_mismatch(int sender, const struct packet *sending, const struct signature *sent,
                     int receiver, const struct packet *receiving, const struct signature *received)
{
    const bool same_types = signatures_agree(sent, received);
    const bool collective = sending->kind == PACKET_COLLECTIVE;
    struct text text = {0};
    text_add(&text, !same_types  ? "Mismatched types:\n"
                    : collective ? "Mismatched counts:\n"
                                 : "Message too long for its receive:\n");
    add_call(&text, sender, &sending->call);
    text_printf(&text, " sends rank %d ", receiver);
    add_amount(&text, sent);
    add_call(&text, receiver, &receiving->call);
    text_add(&text, same_types && !collective ? " has room for " : " expects ");
    add_amount(&text, received);
    finish(&text, FINDING_MISUSE, receiver,
           !same_types ? "MPI converts nothing: both sides must name the same basic types."
           : collective
               ? "In a collective the two must be equal. A count is for one rank, not for all."
               : "A receive may have more room than it needs, but not less.");
}

void report_not_ready(const struct transfer *send, const struct transfer *receive)
{
    struct text text = {0};
    text_add(&text, "Ready send too early. Its receive may not have been started yet:\n");
    add_call(&text, send->owner, &send->packet.call);
    text_printf(&text, " sends to rank %d\n", receive->owner);
    add_call(&text, receive->owner, &receive->packet.call);
    text_add(&text, " receives it\n");
    finish(&text, FINDING_MISUSE, send->owner,
           "Start the receive first and then tell the sender so, or use a standard send.");
}

static void add_context(struct text *text, const struct packet *packet)
{
    if (packet->context_site)
        text_printf(text, ", on the communicator from %s", mark_place(packet->context_site));
}

static void add_envelope(struct text *text, const struct packet *packet)
{
    if (packet->kind == PACKET_SEND)
        text_printf(text, "for rank %d to receive", packet->peer);
    else if (packet->peer == ANY)
        text_add(text, "for any rank to send");
    else
        text_printf(text, "for rank %d to send", packet->peer);
    if (packet->tag != ANY)
        text_printf(text, " tag %d", packet->tag);
    add_context(text, packet);
}

void report_unreceived(const struct transfer *send)
{
    struct text text = {0};
    text_add(&text, "Leaked message. The ranks have finished, but this one was never received:\n");
    add_call(&text, send->owner, &send->packet.call);
    text_add(&text, " sent it ");
    add_envelope(&text, &send->packet);
    text_add(&text, "\n");
    finish(&text, FINDING_MISUSE, send->owner, "");
}

static void add_collective(struct text *text, const struct transfer *collective)
{
    if (collective->packet.peer != ANY)
        text_printf(text, ", with root %d", collective->packet.peer);
    if (collective->packet.operation[0])
        text_printf(text, ", with %s", collective->packet.operation);
    add_context(text, &collective->packet);
    struct text missing = {0};
    int count = 0;
    for (int i = 0; i < collective->packet.members; i++)
        if (!collective_of(collective_member(collective, i), collective))
            text_printf(&missing, "%s%d", count++ > 0 ? ", " : "",
                        number_of(collective_member(collective, i)));
    if (count > 0)
        text_printf(text, ", waits for rank%s %s", count > 1 ? "s" : "", missing.bytes);
    text_free(&missing);
}

/* One of the things that a rank waits for, after `shown` others. */
static void add_transfer(struct text *text, const struct rank *rank,
                         const struct transfer *transfer, size_t shown)
{
    if (shown >= MAX_TRANSFERS_SHOWN)
        return;
    text_add(text, shown == 0                             ? " "
                   : rank->packet.kind == PACKET_WAIT_ANY ? "\n          or "
                                                          : "\n          and ");
    if (transfer->packet.kind == PACKET_COLLECTIVE)
        text_printf(text, "for %s", transfer->packet.call.name);
    else
        add_envelope(text, &transfer->packet);
    if (transfer->packet.call.site != rank->packet.call.site)
        text_printf(text, " (from %s)", mark_mention(transfer->packet.call.site));
    if (transfer->packet.kind == PACKET_COLLECTIVE)
        add_collective(text, transfer);
}

static void add_transfers(struct text *text, const struct rank *rank)
{
    const struct transfer *transfer;
    size_t shown = 0;
    for (size_t i = 0; (transfer = world_awaited(rank, i)); i++)
        if (!transfer->ended)
            add_transfer(text, rank, transfer, shown++);
    for (int to = 0; to < world.size && rank->packet.kind == PACKET_FLUSH; to++)
        for (transfer = world.ranks[to].inbox; transfer; transfer = transfer->next)
            if (transfer->owner == number_of(rank) && transfer->packet.mode == SEND_BUFFERED)
                add_transfer(text, rank, transfer, shown++);
    if (shown > MAX_TRANSFERS_SHOWN)
        text_printf(text, "\n          and for %zu more", shown - MAX_TRANSFERS_SHOWN);
}

static void add_rank(struct text *text, const struct rank *rank)
{
    const struct packet *packet = &rank->packet;
    if (packet->kind >= PACKET_BEGIN && packet->kind != PACKET_FINALIZE) {
        text_printf(text, "  rank %d  has finished\n", number_of(rank));
        return;
    }
    add_call(text, number_of(rank), &packet->call);
    const struct transfer *first = world_awaited(rank, 0);
    if (first && first->packet.kind == PACKET_COLLECTIVE &&
        first->packet.call.site == packet->call.site) {
        add_collective(text, first);
    } else if (packet->kind != PACKET_FINALIZE) {
        text_add(text, !packet->is_poll  ? " waits"
                       : packet->repeats ? " keeps polling"
                                         : " has polled millions of times");
        add_transfers(text, rank);
    }
    if (packet->kind == PACKET_PROBE) {
        text_add(text, " ");
        add_envelope(text, packet);
    }
    text_add(text, "\n");
}

/* A send and a receive between the same two ranks that did not match. */
static void add_near_miss(struct text *advice, const struct rank *rank)
{
    for (const struct transfer *receive = rank->receives; receive; receive = receive->next) {
        for (const struct transfer *send = rank->inbox; send; send = send->next) {
            if ((receive->packet.peer != ANY && receive->packet.peer != send->owner) ||
                send->packet.claim != 0)
                continue;
            text_printf(advice, "Rank %d is sending to rank %d, but ", send->owner, receive->owner);
            if (send->packet.context != receive->packet.context)
                text_add(advice, "on another communicator.\n");
            else
                text_printf(advice, "with tag %d, not %d.\n", send->packet.tag,
                            receive->packet.tag);
            return;
        }
    }
}

static bool is_in_send(const struct rank *rank)
{
    return rank->packet.kind == PACKET_WAIT_ALL && strcmp(rank->packet.call.name, "MPI_Send") == 0;
}

static void add_advice(struct text *advice)
{
    bool in_send = false;
    bool in_collective = false;
    bool in_long_loop = false;
    EACH_RANK (rank) {
        in_send |=
            is_in_send(rank) && is_in_send(&world.ranks[world_awaited(rank, 0)->packet.peer]);
        in_collective |= rank->collectives != NULL;
        in_long_loop |= rank->packet.is_poll && !rank->packet.repeats;
        if (advice->length == 0)
            add_near_miss(advice, rank);
    }
    if (in_send && advice->length == 0)
        text_add(advice, "MPI_Send may wait until its message is received. A library that buffers "
                         "small ones hides that.\n");
    if (in_long_loop)
        text_add(advice, "If that loop does useful work and would end by itself, poll less often: "
                         "say, once in 1000 steps.\n");
    if (in_collective)
        text_add(advice, "Every rank of a communicator must make the same collective calls, in the "
                         "same order.\n");
}

static bool has_mismatch(const struct rank *rank)
{
    for (const struct transfer *own = rank->collectives; own; own = own->next) {
        EACH_RANK (other) {
            const struct transfer *theirs = collective_of(other, own);
            if (theirs && !collectives_match(collective_of(rank, own), theirs))
                return true;
        }
    }
    return false;
}

void report_deadlock(void)
{
    const char *heading = "Deadlock. No rank can move:\n";
    int culprit = -1;
    EACH_RANK (rank) {
        if (culprit < 0 && rank->packet.kind < PACKET_BEGIN)
            culprit = number_of(rank);
        if (has_mismatch(rank))
            heading = "Mismatched collectives. The ranks disagree on the call, its root or its "
                      "operation:\n";
    }
    struct text text = {0};
    struct text advice = {0};
    text_add(&text, heading);
    EACH_RANK (rank)
        add_rank(&text, rank);
    add_advice(&advice);
    finish(&text, FINDING_DEADLOCK, culprit < 0 ? 0 : culprit, text_string(&advice));
    text_free(&advice);
}

void report_partial_deadlock(const bool *may_move)
{
    struct text text = {0};
    int culprit = 0;
    text_add(&text, "Deadlock. Other ranks were still running, but these can never move:\n");
    EACH_RANK (rank) {
        if (!may_move[number_of(rank)]) {
            add_rank(&text, rank);
            culprit = number_of(rank);
        }
    }
    finish(&text, FINDING_DEADLOCK, culprit, "");
}
