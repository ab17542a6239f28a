/* The table of requests. A send's bytes are copied at once, and a receive's buffer is filled
 * only when it is waited for. */
#include "requests.h"

#include "polls.h"

#include <stdlib.h>
#include <string.h>

/* A slot is not used again at once, so that a copy of an old handle is recognised. */
enum {
    LARGEST_TAG = 1 << 28,
    RESTING_SLOTS = 1024
};

struct request {
    const struct comm *comm;
    struct buffer buffer;
    struct text sent;
    bool is_void; /* Its peer is MPI_PROC_NULL. */
    bool polled;
    bool cancelled;
    bool on_stack;
    bool listed;
};

static struct request **requests;
static int slot_count;
static int live_count;
static int next_slot;

struct note requests_envelope(enum note_kind kind, int peer, int tag, const struct comm *comm)
{
    const bool sends = kind == NOTE_SEND;
    const bool any_tag = !sends && tag == MPI_ANY_TAG;
    if (!any_tag && (tag < 0 || tag >= LARGEST_TAG))
        FAULT(tag == MPI_ANY_TAG ? "Only a receive may say MPI_ANY_TAG." : NULL,
              "Bad argument. %s is given the tag %d.", self.call.name, tag);
    return (struct note){.kind = kind,
                         .context = comm->context,
                         .context_site = comm->site,
                         .peer = !sends && peer == MPI_ANY_SOURCE
                                     ? ANY
                                     : comm_member(comm, peer, sends ? "destination" : "source"),
                         .tag = any_tag ? ANY : tag};
}

static int take_slot(void)
{
    if (slot_count - live_count++ < RESTING_SLOTS) {
        requests = resize_array(requests, (size_t)slot_count + 1, sizeof(void *));
        return slot_count++;
    }
    do
        next_slot = (next_slot + 1) % slot_count;
    while (requests[next_slot]);
    return next_slot;
}

MPI_Request requests_start(enum note_kind kind, const void *base, int count, MPI_Datatype type,
                           int peer, int tag, MPI_Comm comm)
{
    struct request *request = resize_array(NULL, 1, sizeof *request);
    *request = (struct request){.comm = comms_find(comm), .is_void = peer == MPI_PROC_NULL};
    request->buffer =
        buffer_open(base, 0, request->is_void ? 0 : count, type, kind == NOTE_RECEIVE);
    request->on_stack = request->buffer.low >= (uintptr_t)self.frame;
    buffer_lend(&request->buffer);
    const int slot = take_slot();
    requests[slot] = request;
    if (!request->is_void) {
        struct note note = requests_envelope(kind, peer, tag, request->comm);
        note.request = slot;
        note.signature = request->buffer.signature;
        if (kind == NOTE_SEND)
            buffer_pack(&request->buffer, &request->sent);
        link_tell(note, request->sent.bytes, request->sent.length);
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
    buffer_take_back(&requests[slot]->buffer);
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

/* Returns what follows this request's part of the answer. */
static const char *finish(MPI_Request *handle, MPI_Status *status, const char *answer)
{
    if (*handle == MPI_REQUEST_NULL) {
        requests_set_status(status, &(struct delivery){0}, NULL);
        return answer;
    }
    const struct request *request = requests[slot_of(handle)];
    struct delivery delivery = {0};
    if (!request->is_void)
        memcpy(&delivery, answer, sizeof delivery);
    if (request->buffer.written && !request->is_void)
        buffer_unpack(&request->buffer, request->buffer.start, answer + sizeof delivery,
                      delivery.bytes);
    else
        check_unchanged(request);
    requests_set_status(status, request->is_void ? NULL : &delivery, request->comm);
    const char *rest = request->is_void ? answer : answer + sizeof delivery + delivery.bytes;
    drop(handle);
    return rest;
}

/* The slots that the referee knows of, and what else is among the handles. */
struct list {
    struct text slots;
    int first_void;
    bool has_unpolled;
};

static struct list list_requests(int count, const MPI_Request *handles)
{
    struct list list = {.first_void = NONE_ACTIVE};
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
        if (!request->is_void)
            text_add_bytes(&list.slots, (const char *)&slot, sizeof slot);
        else if (list.first_void < 0)
            list.first_void = i;
    }
    for (int i = 0; i < count; i++)
        if (handles[i] != MPI_REQUEST_NULL)
            requests[slot_of(&handles[i])]->listed = false;
    return list;
}

static int index_answered(const MPI_Request *handles, const char *answer)
{
    struct delivery delivery;
    memcpy(&delivery, answer, sizeof delivery);
    int index = 0;
    while (handles[index] == MPI_REQUEST_NULL || slot_of(&handles[index]) != delivery.request)
        index++;
    return index;
}

int requests_end(enum ending ending, bool is_poll, int count, MPI_Request *handles,
                 MPI_Status *statuses)
{
    if (count < 0)
        FAULT(NULL, "Bad argument. %s is given a count of %d.", self.call.name, count);
    if (count > 0)
        calls_need(handles, "request");
    struct list list = list_requests(count, handles);
    const bool asks = list.slots.length > 0 && (ending == END_ALL || list.first_void < 0);
    const struct note note = {.kind = ending == END_ALL ? NOTE_WAIT_ALL : NOTE_WAIT_ANY,
                              .is_poll = is_poll};
    const char *answer = "";
    /* In every other order, a first poll says no whatever has arrived, as a slow network would. */
    const bool yes = !asks || (!(is_poll && list.has_unpolled && self.run.order % 2 == 0) &&
                               polls_ask(note, &list.slots, &answer));
    text_free(&list.slots);
    if (!yes)
        return NOT_YET;

    if (ending == END_ALL) {
        for (int i = 0; i < count; i++)
            answer = finish(&handles[i], statuses ? &statuses[i] : NULL, answer);
        return 0;
    }
    const int index = asks ? index_answered(handles, answer) : list.first_void;
    finish(index < 0 ? &(MPI_Request){MPI_REQUEST_NULL} : &handles[index], statuses, answer);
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
    if (requests[slot]->buffer.written && !requests[slot]->is_void && !requests[slot]->cancelled)
        FAULT("Wait for it, after MPI_Cancel if the message may never come.",
              "Leaked request. A receive is freed, so nothing can tell when its buffer is filled.");
    if (!requests[slot]->is_void)
        link_tell((struct note){.kind = NOTE_DETACH, .request = slot}, NULL, 0);
    drop(request);
    return MPI_SUCCESS;
}

int MPI_Cancel(MPI_Request *request)
{
    ENTER(OTHER);
    calls_need(request, "request");
    const int slot = slot_of(request);
    requests[slot]->cancelled = true;
    if (!requests[slot]->is_void)
        link_tell((struct note){.kind = NOTE_CANCEL, .request = slot}, NULL, 0);
    return MPI_SUCCESS;
}
