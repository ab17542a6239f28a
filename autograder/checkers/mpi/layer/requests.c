/* The table of requests. A send's bytes are copied at once, and a receive's buffer is filled
 * only when it is waited for. */
#include "requests.h"

#include "polls.h"

#include <stdlib.h>
#include <string.h>

/* A slot is not used again at once, so that a copy of an old handle is recognised. */
enum {
    TAG_LIMIT = 1 << 28,
    QUARANTINED_SLOTS = 1024
};

struct request {
    const struct comm *comm;
    struct buffer buffer;
    struct text sent;
    bool has_null_peer; /* Its peer is MPI_PROC_NULL. */
    bool polled;
    bool cancelled;
    bool on_stack;
    bool listed;
};

static struct request **requests;
static int slot_count;
static int live_count;
static int next_slot;

struct packet requests_envelope(enum packet_kind kind, int peer, int tag, const struct comm *comm)
{
    const bool sends = kind == PACKET_SEND;
    const bool any_tag = !sends && tag == MPI_ANY_TAG;
    if (!any_tag && (tag < 0 || tag >= TAG_LIMIT))
        FAULT(tag == MPI_ANY_TAG ? "Only a receive may say MPI_ANY_TAG." : NULL,
              "Bad argument. %s is given the tag %d.", self.call.name, tag);
    return (struct packet){.kind = kind,
                           .context = comm->context,
                           .context_site = comm->site,
                           .peer = !sends && peer == MPI_ANY_SOURCE
                                       ? ANY
                                       : comm_member(comm, peer, sends ? "destination" : "source"),
                           .tag = any_tag ? ANY : tag};
}

static int take_slot(void)
{
    if (slot_count - live_count++ < QUARANTINED_SLOTS) {
        requests = resize_array(requests, (size_t)slot_count + 1, sizeof(void *));
        return slot_count++;
    }
    do
        next_slot = (next_slot + 1) % slot_count;
    while (requests[next_slot]);
    return next_slot;
}

MPI_Request requests_start(enum packet_kind kind, const void *base, int count, MPI_Datatype type,
                           int peer, int tag, MPI_Comm comm)
{
    struct request *request = resize_array(NULL, 1, sizeof *request);
    *request = (struct request){.comm = comms_find(comm), .has_null_peer = peer == MPI_PROC_NULL};
    request->buffer =
        buffer_open(base, 0, request->has_null_peer ? 0 : count, type, kind == PACKET_RECEIVE);
    request->on_stack = request->buffer.low >= (uintptr_t)self.frame;
    buffer_mark_in_use(&request->buffer);
    const int slot = take_slot();
    requests[slot] = request;
    if (!request->has_null_peer) {
        struct packet packet = requests_envelope(kind, peer, tag, request->comm);
        packet.request = slot;
        packet.signature = request->buffer.signature;
        if (kind == PACKET_SEND)
            buffer_pack(&request->buffer, &request->sent);
        connection_send(packet, request->sent.bytes, request->sent.length);
    }
    MPI_Request handle;
    handle_make(&handle, sizeof(MPI_Request), REQUEST_HANDLE, slot);
    return handle;
}

static int slot_of(const MPI_Request *handle)
{
    const int slot = handle_number(handle, sizeof(MPI_Request), REQUEST_HANDLE);
    if (slot < 0 || slot >= slot_count || !requests[slot])
        FAULT("Set a request that is not used to MPI_REQUEST_NULL, and wait for each only once.",
              "Bad request. %s is given one that was never started, or has ended already.",
              self.call.name);
    return slot;
}

static void drop(MPI_Request *handle)
{
    const int slot = slot_of(handle);
    buffer_release(&requests[slot]->buffer);
    buffer_close(&requests[slot]->buffer);
    text_free(&requests[slot]->sent);
    free(requests[slot]);
    requests[slot] = NULL;
    live_count--;
    *handle = MPI_REQUEST_NULL;
}

void requests_set_status(MPI_Status *status, const struct delivery *delivery,
                         const struct comm *comm)
{
    if (!status)
        return;
    status->MPI_SOURCE = !delivery ? MPI_PROC_NULL
                         : comm    ? comm_rank_of(comm, delivery->source)
                                   : MPI_ANY_SOURCE;
    status->MPI_TAG = delivery && comm ? delivery->tag : MPI_ANY_TAG;
    status->MPI_ERROR = MPI_SUCCESS;
    PMPI_Status_set_elements(status, MPI_BYTE, delivery ? (int)delivery->bytes : 0);
    PMPI_Status_set_cancelled(status, delivery && delivery->cancelled);
}

/* The hooks do not see what the C library writes. */
static void check_unchanged(const struct request *request)
{
    struct text now = {0};
    buffer_pack(&request->buffer, &now);
    if (memcmp(text_string(&now), text_string(&request->sent), now.length) != 0)
        FAULT_AT(FINDING_MISUSE, request->buffer.call.site,
                 "Leave it alone until the wait, and keep it in scope.",
                 "Buffer in use. The buffer of this %s changed before the send had finished:",
                 request->buffer.call.name);
    text_free(&now);
}

/* Returns what follows this request's part of the reply. */
static const char *finish(MPI_Request *handle, MPI_Status *status, const char *reply)
{
    if (*handle == MPI_REQUEST_NULL) {
        requests_set_status(status, &(struct delivery){0}, NULL);
        return reply;
    }
    const struct request *request = requests[slot_of(handle)];
    struct delivery delivery = {0};
    if (!request->has_null_peer)
        memcpy(&delivery, reply, sizeof delivery);
    if (request->buffer.written && !request->has_null_peer)
        buffer_unpack(&request->buffer, request->buffer.start, reply + sizeof delivery,
                      delivery.bytes);
    else
        check_unchanged(request);
    requests_set_status(status, request->has_null_peer ? NULL : &delivery, request->comm);
    const char *rest = request->has_null_peer ? reply : reply + sizeof delivery + delivery.bytes;
    drop(handle);
    return rest;
}

/* The slots that the referee knows of, and what else is among the handles. */
struct list {
    struct text slots;
    int first_null_peer;
    bool has_unpolled;
};

static struct list list_requests(int count, const MPI_Request *handles)
{
    struct list list = {.first_null_peer = NONE_ACTIVE};
    for (int i = 0; i < count; i++) {
        if (handles[i] == MPI_REQUEST_NULL)
            continue;
        const int slot = slot_of(&handles[i]);
        struct request *request = requests[slot];
        if (request->listed)
            FAULT(NULL, "Bad request. %s is given the same one twice.", self.call.name);
        if (request->on_stack && request->buffer.low < (uintptr_t)self.frame)
            FAULT_AT(
                FINDING_MISUSE, request->buffer.call.site,
                "Wait before returning, or use a buffer that lasts longer.",
                "Buffer in use. This %s is given a local variable that is gone before the wait:",
                request->buffer.call.name);
        list.has_unpolled |= !request->polled;
        request->listed = request->polled = true;
        if (!request->has_null_peer)
            text_add_bytes(&list.slots, (const char *)&slot, sizeof slot);
        else if (list.first_null_peer < 0)
            list.first_null_peer = i;
    }
    for (int i = 0; i < count; i++)
        if (handles[i] != MPI_REQUEST_NULL)
            requests[slot_of(&handles[i])]->listed = false;
    return list;
}

static int index_in_reply(const MPI_Request *handles, const char *reply)
{
    struct delivery delivery;
    memcpy(&delivery, reply, sizeof delivery);
    int index = 0;
    while (handles[index] == MPI_REQUEST_NULL || slot_of(&handles[index]) != delivery.request)
        index++;
    return index;
}

int requests_end(enum packet_kind kind, bool is_poll, int count, MPI_Request *handles,
                 MPI_Status *statuses)
{
    if (count < 0)
        FAULT(NULL, "Bad argument. %s is given a count of %d.", self.call.name, count);
    if (count > 0)
        calls_need(handles, "request");
    struct list list = list_requests(count, handles);
    const bool asks =
        list.slots.length > 0 && (kind == PACKET_WAIT_ALL || list.first_null_peer < 0);
    const struct packet packet = {.kind = kind, .is_poll = is_poll};
    const char *reply = "";
    /* In every other order, a first poll fails whatever has arrived, as a slow network would. */
    const bool has_ended = !asks || (!(is_poll && list.has_unpolled && self.run.order % 2 == 0) &&
                                     polls_ask(packet, &list.slots, &reply));
    text_free(&list.slots);
    if (!has_ended)
        return NOT_YET;

    if (kind == PACKET_WAIT_ALL) {
        for (int i = 0; i < count; i++)
            reply = finish(&handles[i], statuses ? &statuses[i] : NULL, reply);
        return 0;
    }
    const int index = asks ? index_in_reply(handles, reply) : list.first_null_peer;
    finish(index < 0 ? &(MPI_Request){MPI_REQUEST_NULL} : &handles[index], statuses, reply);
    return index;
}

void requests_expect_none(const char *when)
{
    for (int slot = 0; slot < slot_count && live_count > 0; slot++)
        if (requests[slot])
            FAULT_AT(
                FINDING_MISUSE, requests[slot]->buffer.call.site,
                "Each one needs a wait, or a test that succeeds, and so a variable of its own.",
                "Leaked request. A rank %s without having waited for this %s:", when,
                requests[slot]->buffer.call.name);
}

int MPI_Request_free(MPI_Request *request)
{
    ENTER(OTHER);
    calls_need(request, "request");
    const int slot = slot_of(request);
    if (requests[slot]->buffer.written && !requests[slot]->has_null_peer &&
        !requests[slot]->cancelled)
        FAULT("Wait for it, after MPI_Cancel if the message may never come.",
              "Leaked request. A receive is freed, so nothing can tell when its buffer is filled.");
    if (!requests[slot]->has_null_peer)
        connection_send((struct packet){.kind = PACKET_DETACH, .request = slot}, NULL, 0);
    drop(request);
    return MPI_SUCCESS;
}

int MPI_Cancel(MPI_Request *request)
{
    ENTER(OTHER);
    calls_need(request, "request");
    const int slot = slot_of(request);
    requests[slot]->cancelled = true;
    if (!requests[slot]->has_null_peer)
        connection_send((struct packet){.kind = PACKET_CANCEL, .request = slot}, NULL, 0);
    return MPI_SUCCESS;
}
