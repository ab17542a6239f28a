/* Deadlocks and mismatches, with each rank's line. */
#include "report.h"

#include "collectives.h"
#include "matching.h"

#include <string.h>

enum {
    MAX_TRANSFERS_SHOWN = 3
};

void report_fault(const struct rank *culprit, enum finding_kind kind, const char *marked)
{
    if (world_has_failed())
        return;
    world.finding = marks_resolve((struct subject){world.program, world.is_program, true}, kind,
                                  *marked ? marked : "The test failed.");
    world.culprit = number_of(culprit);
}

static void finish(struct text *text, enum finding_kind kind, int culprit, const char *advice)
{
    text_printf(text, "%s%s", mark_quotes(), advice);
    report_fault(&world.ranks[culprit], kind, text->bytes);
    text_free(text);
}

static void add_call(struct text *text, int rank, const struct call *call)
{
    text_printf(text, "  rank %d  in %s at %s", rank, call->name, mark_place(call->site));
}

static void add_amount(struct text *text, const struct signature *signature)
{
    text_printf(text, "%d of %s (%ld bytes)\n", signature->count, signature->type,
                (long)signature->bytes);
}

void report_mismatch(int giver, const struct note *giving, const struct signature *given, int taker,
                     const struct note *taking, const struct signature *taken)
{
    const bool same_types = signatures_agree(given, taken);
    const bool collective = giving->kind == NOTE_COLLECTIVE;
    struct text text = {0};
    text_add(&text, !same_types  ? "Mismatched types:\n"
                    : collective ? "Mismatched counts:\n"
                                 : "Message too long for its receive:\n");
    add_call(&text, giver, &giving->call);
    text_printf(&text, " sends rank %d ", taker);
    add_amount(&text, given);
    add_call(&text, taker, &taking->call);
    text_add(&text, same_types && !collective ? " has room for " : " expects ");
    add_amount(&text, taken);
    finish(&text, FINDING_MISUSE, taker,
           !same_types ? "MPI converts nothing: both sides must name the same basic types."
           : collective
               ? "In a collective the two must be equal. A count is for one rank, not for all."
               : "A receive may have more room than it needs, but not less.");
}

static void add_context(struct text *text, const struct note *note)
{
    if (note->context_site)
        text_printf(text, ", on the communicator from %s", mark_place(note->context_site));
}

static void add_envelope(struct text *text, const struct note *note)
{
    if (note->kind == NOTE_SEND)
        text_printf(text, "for rank %d to receive", note->peer);
    else if (note->peer == ANY)
        text_add(text, "for any rank to send");
    else
        text_printf(text, "for rank %d to send", note->peer);
    if (note->tag != ANY)
        text_printf(text, " tag %d", note->tag);
    add_context(text, note);
}

void report_unreceived(const struct transfer *send)
{
    struct text text = {0};
    text_add(&text, "Leaked message. The ranks have finished, but this one was never received:\n");
    add_call(&text, send->owner, &send->note.call);
    text_add(&text, " sent it ");
    add_envelope(&text, &send->note);
    text_add(&text, "\n");
    finish(&text, FINDING_MISUSE, send->owner, "");
}

static void add_transfers(struct text *text, const struct rank *rank)
{
    const struct transfer *transfer;
    size_t shown = 0;
    for (size_t i = 0; (transfer = matching_awaited(rank, i)); i++) {
        if (transfer->ended || shown++ >= MAX_TRANSFERS_SHOWN)
            continue;
        text_add(text, shown == 1                         ? " "
                       : rank->note.kind == NOTE_WAIT_ANY ? "\n          or "
                                                          : "\n          and ");
        add_envelope(text, &transfer->note);
        if (transfer->note.call.site != rank->note.call.site)
            text_printf(text, " (from %s)", mark_mention(transfer->note.call.site));
    }
    if (shown > MAX_TRANSFERS_SHOWN)
        text_printf(text, "\n          and for %zu more", shown - MAX_TRANSFERS_SHOWN);
}

static void add_collective(struct text *text, const struct rank *rank)
{
    if (rank->note.peer != ANY)
        text_printf(text, ", with root %d", rank->note.peer);
    if (rank->note.operation[0])
        text_printf(text, ", with %s", rank->note.operation);
    add_context(text, &rank->note);
    struct text missing = {0};
    int count = 0;
    for (int i = 0; i < rank->note.members; i++)
        if (!collectives_together(rank, collectives_member(rank, i)))
            text_printf(&missing, "%s%d", count++ > 0 ? ", " : "",
                        number_of(collectives_member(rank, i)));
    if (count > 0)
        text_printf(text, ", waits for rank%s %s", count > 1 ? "s" : "", missing.bytes);
    text_free(&missing);
}

static void add_rank(struct text *text, const struct rank *rank)
{
    const struct note *note = &rank->note;
    if (note->kind >= NOTE_BEGIN && note->kind != NOTE_FINALIZE) {
        text_printf(text, "  rank %d  has finished\n", number_of(rank));
        return;
    }
    add_call(text, number_of(rank), &note->call);
    if (note->kind == NOTE_COLLECTIVE) {
        add_collective(text, rank);
    } else if (note->kind != NOTE_FINALIZE) {
        text_add(text, !note->is_poll  ? " waits"
                       : note->repeats ? " keeps polling"
                                       : " has polled millions of times");
        add_transfers(text, rank);
    }
    if (note->kind == NOTE_PROBE) {
        text_add(text, " ");
        add_envelope(text, note);
    }
    text_add(text, "\n");
}

/* A send and a receive between the same two ranks that did not match. */
static void add_near_miss(struct text *advice, const struct rank *rank)
{
    for (const struct transfer *receive = rank->receives; receive; receive = receive->next) {
        for (const struct transfer *send = rank->inbox; send; send = send->next) {
            if (receive->note.peer != ANY && receive->note.peer != send->owner)
                continue;
            text_printf(advice, "Rank %d is sending to rank %d, but ", send->owner, receive->owner);
            if (send->note.context != receive->note.context)
                text_add(advice, "on another communicator.\n");
            else
                text_printf(advice, "with tag %d, not %d.\n", send->note.tag, receive->note.tag);
            return;
        }
    }
}

static bool is_in_send(const struct rank *rank)
{
    return rank->note.kind == NOTE_WAIT_ALL && strcmp(rank->note.call.name, "MPI_Send") == 0;
}

static void add_advice(struct text *advice)
{
    bool in_send = false;
    bool in_collective = false;
    bool in_long_loop = false;
    EACH_RANK (rank) {
        in_send |=
            is_in_send(rank) && is_in_send(&world.ranks[matching_awaited(rank, 0)->note.peer]);
        in_collective |= rank->note.kind == NOTE_COLLECTIVE;
        in_long_loop |= rank->note.is_poll && !rank->note.repeats;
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

void report_deadlock(void)
{
    const char *heading = "Deadlock. No rank can move:\n";
    int culprit = -1;
    EACH_RANK (rank) {
        if (culprit < 0 && rank->note.kind < NOTE_BEGIN)
            culprit = number_of(rank);
        EACH_RANK (other)
            if (collectives_together(rank, other) && !collectives_alike(rank, other))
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
