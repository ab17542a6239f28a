/* The table of requests. What is sent is copied at once, and a buffer is filled only when its
 * request is waited for. */
#include "requests.h"

#include "attached.h"
#include "polls.h"
#include "statuses.h"
#include "type_checks.h"

#include <stdlib.h>
#include <string.h>

/* A slot is not used again at once, so that a copy of an old handle is recognised. */
enum {
    QUARANTINED_SLOTS = 1024
};

struct request {
    int slot;
    struct packet packet; /* It posts the request. */
    const struct comm *comm;
    struct exchange exchange; /* Of a collective. */
    struct buffer *buffers;
    int buffer_count;
    struct text sent;
    const char *family; /* NULL unless it is persistent. */
    bool has_null_peer; /* Its peer is MPI_PROC_NULL. */
    bool is_eager;      /* It is buffered, but not in the attached buffer. */
    bool is_active;
    bool polled;
    bool cancelled;
    bool listed;
};

int requests_tag_bound = (1 << 28) - 1;
bool requests_are_eager;
static struct request **requests;
static int slot_count;
static int live_count;
static int next_slot;

struct packet requests_envelope(enum packet_kind kind, int peer, int tag, const struct comm *comm)
{
    const bool sends = kind == PACKET_SEND;
    const bool any_tag = !sends && tag == MPI_ANY_TAG;
    if (!any_tag && (tag < 0 || tag > requests_tag_bound))
        FAULT(tag == MPI_ANY_TAG ? "Only a receive may say MPI_ANY_TAG."
                                 : "Tags from 0 to 32,767 are the only ones that every MPI takes.",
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
        requests = array_grow(requests, (size_t)slot_count, sizeof(void *));
        return slot_count++;
    }
    do
        next_slot = (next_slot + 1) % slot_count;
    while (requests[next_slot]);
    return next_slot;
}

static struct request *add(struct request request)
{
    request.slot = request.packet.request = take_slot();
    request.packet.call = self.call;
    self.stage = STAGE_COMMUNICATED;
    return requests[request.slot] =
               memcpy(resize_array(NULL, 1, sizeof request), &request, sizeof request);
}

struct request *requests_message(enum packet_kind kind, const void *base, int count,
                                 MPI_Datatype type, struct address address)
{
    struct request request = {.packet.kind = kind,
                              .comm = address.comm,
                              .buffers = resize_array(NULL, 1, sizeof(struct buffer)),
                              .buffer_count = 1,
                              .has_null_peer = address.peer == MPI_PROC_NULL};
    *request.buffers =
        buffer_open(base, 0, request.has_null_peer ? 0 : count, type, kind == PACKET_RECEIVE);
    type_checks_count(base, request.buffers->signature.count, type);
    if (!request.has_null_peer)
        request.packet = requests_envelope(kind, address.peer, address.tag, address.comm);
    request.packet.signature = request.buffers->signature;
    request.is_eager = requests_are_eager && kind == PACKET_SEND && address.mode == SEND_STANDARD;
    request.packet.mode = request.is_eager ? SEND_BUFFERED : address.mode;
    request.packet.claim = address.claim;
    return add(request);
}

struct request *requests_collective(struct exchange exchange)
{
    return add((struct request){.packet = exchange_packet(&exchange),
                                .exchange = exchange,
                                .buffers = exchange.buffers,
                                .buffer_count = exchange.buffer_count});
}

static bool is_collective(const struct request *request)
{
    return request->packet.kind == PACKET_COLLECTIVE;
}

/* Whether it ends without the referee. */
static bool is_local(const struct request *request)
{
    return request->has_null_peer || request->packet.mode == SEND_BUFFERED;
}

static void pack(const struct request *request, struct text *body)
{
    if (is_collective(request))
        exchange_pack(&request->exchange, body);
    else if (request->packet.kind == PACKET_SEND)
        buffer_send(request->buffers, body, false);
}

static MPI_Request post(struct request *request)
{
    request->is_active = true;
    request->polled = request->cancelled = false;
    for (int i = 0; request->packet.is_exposed && i < request->buffer_count; i++)
        buffer_mark_in_use(&request->buffers[i]);
    if (!request->has_null_peer) {
        if (request->packet.mode == SEND_BUFFERED && !request->is_eager)
            request->packet.units = attached_reserve(request->packet.signature.bytes);
        pack(request, &request->sent);
        connection_send(request->packet, request->sent.bytes, request->sent.length);
    }
    MPI_Request handle;
    handle_make(&handle, sizeof(MPI_Request), REQUEST_HANDLE, request->slot);
    return handle;
}

int requests_run(struct request *request, MPI_Status *status)
{
    MPI_Request handle = post(request);
    requests_end(PACKET_WAIT_ALL, false, 1, &handle, statuses_wanted(status, 1));
    return MPI_SUCCESS;
}

int requests_run_both(struct request *send, struct request *receive, MPI_Status *status)
{
    MPI_Request handles[2];
    MPI_Status statuses[2];
    handles[0] = post(send);
    handles[1] = post(receive);
    requests_end(PACKET_WAIT_ALL, false, 2, handles, statuses);
    if (statuses_wanted(status, 1))
        *status = statuses[1];
    return MPI_SUCCESS;
}

static void expose(struct request *request, MPI_Request *handle)
{
    buffers_check_array(handle, 1, sizeof(MPI_Request), "request", true);
    handle_make(handle, sizeof(MPI_Request), REQUEST_HANDLE, request->slot);
    request->packet.is_exposed = true;
    for (int i = 0; i < request->buffer_count; i++)
        buffer_keep(&request->buffers[i]);
}

int requests_start(struct request *request, MPI_Request *handle)
{
    expose(request, handle);
    post(request);
    return MPI_SUCCESS;
}

/* Making a persistent collective is itself collective. Its starts need not come in the same order
 * on all ranks, so they have a context of their own. */
int requests_keep(struct request *request, const char *family, MPI_Request *handle)
{
    calls_check_allowed(self.call.name, family);
    if (is_collective(request)) {
        struct request *setup = requests_collective(exchange_start(request->exchange.comm, 1));
        setup->packet.is_setup = true;
        requests_run(setup, MPI_STATUS_IGNORE);
        request->packet.context = comm_new_context(request->exchange.comm);
    }
    request->family = family;
    expose(request, handle);
    handles_add("persistent request", handle, sizeof(MPI_Request));
    return MPI_SUCCESS;
}

static struct request *find(const MPI_Request *handle)
{
    const int slot = handle_number(handle, sizeof(MPI_Request), REQUEST_HANDLE);
    if (slot < 0 || slot >= slot_count || !requests[slot])
        FAULT("Set a request that is not used to MPI_REQUEST_NULL, and wait for each only once.",
              "Bad request. %s is given one that was never started, or has ended already.",
              self.call.name);
    return requests[slot];
}

/* NULL for MPI_REQUEST_NULL, and for a persistent request between a wait and its next start. */
static struct request *find_active(const MPI_Request *handle)
{
    return *handle != MPI_REQUEST_NULL && find(handle)->is_active ? find(handle) : NULL;
}

void requests_restart(const MPI_Request *handle)
{
    struct request *request = find(handle);
    if (request->is_active)
        FAULT(request->family ? "Wait for it before you start it again."
                              : "Only a request from a call such as MPI_Send_init can be started.",
              "Bad request. %s is given one that is under way already, from the %s at %s.",
              self.call.name, request->packet.call.name, mark_mention(request->packet.call.site));
    calls_check_allowed(request->packet.call.name, request->family);
    calls_count("", request->family);
    for (int i = 0; i < request->buffer_count; i++)
        buffer_check_again(&request->buffers[i]);
    post(request);
}

static void deactivate(struct request *request)
{
    for (int i = request->buffer_count; request->packet.is_exposed && i-- > 0;)
        buffer_release(&request->buffers[i]);
    text_free(&request->sent);
    request->is_active = false;
}

static void drop(struct request *request, MPI_Request *handle)
{
    for (int i = 0; i < request->buffer_count; i++)
        buffer_close(&request->buffers[i]);
    requests[request->slot] = NULL;
    live_count--;
    free(request->buffers);
    free(request);
    *handle = MPI_REQUEST_NULL;
}

/* The hooks do not see what the C library writes. To replace an unset value is the checker's doing.
 */
static void check_unchanged(const struct request *request)
{
    struct text now = {0};
    pack(request, &now);
    if (memcmp(text_string(&now), text_string(&request->sent), now.length) != 0)
        FAULT_AT(FINDING_MISUSE, request->packet.call.site,
                 "Leave it alone until the wait, and keep it in scope.",
                 "Buffer in use. The buffer of this %s changed before the send had finished:",
                 request->packet.call.name);
    text_free(&now);
}

/* Returns what follows this request's part of the reply. */
static const char *finish(MPI_Request *handle, MPI_Status *status, const char *reply)
{
    struct request *request = find_active(handle);
    struct delivery delivery = {.source = self.rank};
    if (!request) {
        status_set(status, &delivery, NULL);
        return reply;
    }
    if (request->packet.is_exposed && !self.run.replaced_site)
        check_unchanged(request);
    deactivate(request); /* An operation of the program's own is about to use the buffers. */
    if (!is_local(request)) {
        memcpy(&delivery, reply, sizeof delivery);
        reply += sizeof delivery + delivery.bytes;
    }
    if (is_collective(request))
        exchange_unpack(&request->exchange, reply);
    else
        buffer_unpack(request->buffers, request->buffers->start, reply - delivery.bytes,
                      delivery.bytes);
    status_set(status, request->has_null_peer ? NULL : &delivery, request->comm);
    if (!request->family)
        drop(request, handle);
    return reply;
}

/* The slots that the referee knows of, and what else is among the handles. */
struct list {
    struct text slots;
    int first_local;
    bool has_unpolled;
};

static struct list list_requests(int count, const MPI_Request *handles)
{
    struct list list = {.first_local = NONE_ACTIVE};
    for (int i = 0; i < count; i++) {
        struct request *request = find_active(&handles[i]);
        if (!request)
            continue;
        if (request->listed)
            FAULT(NULL, "Bad request. %s is given the same one twice.", self.call.name);
        for (int k = 0; request->packet.is_exposed && k < request->buffer_count; k++)
            buffer_check_scope(&request->buffers[k]);
        list.has_unpolled |= !request->polled;
        request->listed = request->polled = true;
        if (!is_local(request))
            text_add_bytes(&list.slots, (const char *)&request->slot, sizeof request->slot);
        else if (list.first_local < 0)
            list.first_local = i;
    }
    for (int i = 0; i < count; i++)
        if (handles[i] != MPI_REQUEST_NULL)
            find(&handles[i])->listed = false;
    return list;
}

static int index_in_reply(const MPI_Request *handles, const char *reply)
{
    struct delivery delivery;
    memcpy(&delivery, reply, sizeof delivery);
    int index = 0;
    while (handles[index] == MPI_REQUEST_NULL || find(&handles[index])->slot != delivery.request)
        index++;
    return index;
}

int requests_end(enum packet_kind kind, bool is_poll, int count, MPI_Request *handles,
                 MPI_Status *statuses)
{
    struct list list = list_requests(count, handles);
    const bool asks = list.slots.length > 0 && (kind == PACKET_WAIT_ALL || list.first_local < 0);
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
    const int index = asks ? index_in_reply(handles, reply) : list.first_local;
    finish(index < 0 ? &(MPI_Request){MPI_REQUEST_NULL} : &handles[index], statuses, reply);
    return index;
}

void requests_expect_none(const char *when)
{
    for (int slot = 0; slot < slot_count && live_count > 0; slot++)
        if (requests[slot] && requests[slot]->is_active)
            FAULT_AT(
                FINDING_MISUSE, requests[slot]->packet.call.site,
                "Each one needs a wait, or a test that succeeds, and so a variable of its own.",
                "Leaked request. A rank %s without having waited for this %s:", when,
                requests[slot]->packet.call.name);
}

/* Tells the referee, if the request is under way there. */
static void give_up(const struct request *request, enum packet_kind kind)
{
    if (request->is_active && is_collective(request))
        FAULT("Wait for it.", "Bad request. %s is given a collective that is under way.",
              self.call.name);
    if (request->is_active && !is_local(request))
        connection_send((struct packet){.kind = kind, .request = request->slot}, NULL, 0);
}

void requests_cancel(const MPI_Request *handle)
{
    find(handle)->cancelled = true;
    give_up(find(handle), PACKET_CANCEL);
}

void requests_free(MPI_Request *handle)
{
    struct request *request = find(handle);
    if (request->is_active && request->packet.kind == PACKET_RECEIVE && !request->has_null_peer &&
        !request->cancelled)
        FAULT("Wait for it, after MPI_Cancel if the message may never come.",
              "Leaked request. A receive is freed, so nothing can tell when its buffer is filled.");
    give_up(request, PACKET_DETACH);
    if (request->is_active)
        deactivate(request);
    handles_remove(handle, sizeof(MPI_Request));
    drop(request, handle);
}
