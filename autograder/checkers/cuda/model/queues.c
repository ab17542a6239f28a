/* Streams, and the order among their operations. */
#include "queues.h"

#include "describe.h"
#include "engines.h"
#include "errors.h"

/* The default stream waits for every blocking stream, and each of those for it. */
struct CUstream_st {
    unsigned name;
    unsigned slot;
    bool blocking;
    code_t made_at;
    code_t destroyed_at;
    struct CUstream_st *older;
};

enum {
    DEFAULT_SLOT,
    PER_THREAD_SLOT
};

struct running running;

static struct CUstream_st default_stream = {.blocking = true};
static struct CUstream_st per_thread_stream = {.slot = PER_THREAD_SLOT, .blocking = true};
static struct CUstream_st *newest;
static unsigned stream_count;

/* A slot goes to a new stream once the host has seen the last of a destroyed one. */
static struct {
    const struct CUstream_st *stream;
    struct knowledge knows;
} slots[MAX_STREAMS] = {{.stream = &default_stream}, {.stream = &per_thread_stream}};
static unsigned slot_count = PER_THREAD_SLOT + 1;

static struct knowledge host;
static struct operation *operations;
static uint32_t operation_count;

static void learn(struct knowledge *knows, const struct knowledge *more)
{
    for (unsigned slot = 0; slot < slot_count; slot++)
        knows->ended[slot] =
            more->ended[slot] > knows->ended[slot] ? more->ended[slot] : knows->ended[slot];
    knows->time = more->time > knows->time ? more->time : knows->time;
}

const struct knowledge *queues_host(void)
{
    return &host;
}

const struct operation *queues_operation(uint32_t number)
{
    return &operations[number - 1];
}

uint32_t queues_count(void)
{
    return operation_count;
}

bool queues_has_streams(void)
{
    return stream_count > 0;
}

static struct CUstream_st *find(cudaStream_t handle, code_t code)
{
    if (!handle || handle == cudaStreamLegacy)
        return &default_stream;
    if (handle == cudaStreamPerThread) {
        per_thread_stream.name = per_thread_stream.name ? per_thread_stream.name : ++stream_count;
        return &per_thread_stream;
    }
    struct CUstream_st *stream = newest;
    while (stream && stream != handle)
        stream = stream->older;
    if (!stream)
        RAISE_AT(FINDING_MISUSE, code, "Bad stream. This one did not come from cudaStreamCreate.");
    if (stream->destroyed_at)
        RAISE_AT(FINDING_MISUSE, code, "Bad stream. This one has been destroyed.");
    return stream;
}

/* What must have ended before the stream's next piece of work may start. */
static struct knowledge awaited_by(const struct CUstream_st *stream)
{
    struct knowledge knows = slots[stream->slot].knows;
    learn(&knows, &host);
    for (unsigned slot = 0; slot < slot_count && stream->blocking; slot++)
        if (slots[slot].stream->blocking && (slot == DEFAULT_SLOT || stream->slot == DEFAULT_SLOT))
            learn(&knows, &slots[slot].knows);
    return knows;
}

/* Brings the stream up to that point. Only what is queued does so: a query orders nothing. */
static struct knowledge *advance(const struct CUstream_st *stream)
{
    slots[stream->slot].knows = awaited_by(stream);
    return &slots[stream->slot].knows;
}

void queues_begin(cudaStream_t stream, const char *what, enum engine engine, code_t code)
{
    stream = find(stream, code);
    if ((operation_count & (operation_count - 1)) == 0)
        operations = resize_array(operations, 2 * (size_t)operation_count + 1, sizeof *operations);
    operations[operation_count++] =
        (struct operation){.what = what, .code = code, .stream = stream->name, .engine = engine};
    running = (struct running){operation_count, stream->slot, *advance(stream)};
}

void queues_end(size_t bytes, bool pageable)
{
    struct operation *operation = &operations[running.number - 1];
    operation->bytes = bytes;
    operation->pageable = pageable;
    engines_schedule(operation, running.knows.time);
    struct knowledge *knows = &slots[running.slot].knows;
    knows->ended[running.slot] = running.number;
    knows->time = operation->end;
    host.time = pageable ? operation->end : host.time;
    running.number = 0;
}

struct knowledge queues_mark(cudaStream_t stream, code_t code)
{
    return *advance(find(stream, code));
}

void queues_wait(cudaStream_t stream, const struct knowledge *mark, code_t code)
{
    learn(advance(find(stream, code)), mark);
}

void queues_host_waits(const struct knowledge *mark)
{
    learn(&host, mark);
}

void queues_host_waits_for_all(void)
{
    for (unsigned slot = 0; slot < slot_count; slot++)
        learn(&host, &slots[slot].knows);
}

cudaError_t queues_poll(const struct knowledge *mark)
{
    static uint32_t refused[MAX_STREAMS];
    bool is_new = false;
    for (unsigned slot = 0; slot < slot_count; slot++) {
        if (mark->ended[slot] > host.ended[slot] && mark->ended[slot] > refused[slot]) {
            refused[slot] = mark->ended[slot];
            is_new = true;
        }
    }
    if (!is_new)
        queues_host_waits(mark);
    return is_new ? cudaErrorNotReady : cudaSuccess;
}

const char *queues_describe(uint32_t number)
{
    const struct operation *operation = queues_operation(number);
    const char *stream = operation->stream > 0 ? phrase_format(", in stream %u", operation->stream)
                         : stream_count > 0    ? ", in the default stream"
                                               : "";
    return phrase_format("%s at %s%s", operation->what, mark_place(operation->code), stream);
}

uint32_t queues_last_unfinished(void)
{
    uint32_t last = 0;
    for (unsigned slot = 0; slot < slot_count; slot++) {
        const uint32_t number = slots[slot].knows.ended[slot];
        last = number > host.ended[slot] && number > last ? number : last;
    }
    return last;
}

code_t queues_live_stream(void)
{
    code_t made_at = 0;
    for (const struct CUstream_st *stream = newest; stream; stream = stream->older)
        made_at = stream->destroyed_at ? made_at : stream->made_at;
    return made_at;
}

static unsigned free_slot(code_t code)
{
    for (unsigned slot = 0; slot < slot_count; slot++)
        if (slots[slot].stream->destroyed_at && slots[slot].knows.ended[slot] <= host.ended[slot])
            return slot;
    if (slot_count == MAX_STREAMS)
        RAISE_AT(
            FINDING_LIMIT, code,
            "The checker follows at most %d streams at a time. A few are enough: use each again.",
            MAX_STREAMS - 2);
    return slot_count++;
}

/* The structure is never freed, so that a late use of it is recognised. */
static cudaError_t create(cudaStream_t *handle, unsigned flags, code_t code)
{
    if (!handle || flags > cudaStreamNonBlocking)
        return errors_set(cudaErrorInvalidValue);
    struct CUstream_st *stream = resize_array(NULL, 1, sizeof *stream);
    *stream = (struct CUstream_st){
        ++stream_count, free_slot(code), flags == cudaStreamDefault, code, 0, newest};
    slots[stream->slot].stream = *handle = newest = stream;
    slots[stream->slot].knows = host;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return create(stream, cudaStreamDefault, CALLER);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    return create(stream, flags, CALLER);
}

/* The work in it goes on, and the host does not wait for that. */
cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    stream = find(stream, CALLER);
    if (stream->slot <= PER_THREAD_SLOT)
        return errors_set(cudaErrorInvalidResourceHandle);
    stream->destroyed_at = CALLER;
    return cudaSuccess;
}

/* What the host waits for when it waits for a stream. That is not what the default stream was given
 * after this one's last work, but for the default stream it is every blocking one. */
static struct knowledge held_by(const struct CUstream_st *stream)
{
    return stream->slot == DEFAULT_SLOT ? awaited_by(stream) : slots[stream->slot].knows;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    const struct knowledge mark = held_by(find(stream, CALLER));
    queues_host_waits(&mark);
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    const struct knowledge mark = held_by(find(stream, CALLER));
    return queues_poll(&mark);
}

cudaError_t cudaDeviceSynchronize(void)
{
    queues_host_waits_for_all();
    return cudaSuccess;
}
