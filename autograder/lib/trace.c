/* Adding events to the recording, and folding a long run. */
#include "trace.h"

#include "recording.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    VISITS_KEPT = 2,
    ROOM_FOR_FAULTS = 100
};

bool trace_wanted;
static struct recording *recording;

void trace_open(void)
{
    const char *path = getenv(RECORDING_VARIABLE);
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    if (lseek(file, 0, SEEK_END) == sizeof *recording) {
        recording = mmap(NULL, sizeof *recording, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        trace_wanted = recording != MAP_FAILED;
    }
    close(file);
}

static void store_string(char *field, size_t size, const char *string)
{
    const size_t length = string ? strnlen(string, size - 1) : 0;
    if (length > 0)
        memcpy(field, string, length);
    field[length] = '\0';
}

void trace_restart(enum trace_clock clock, const char *subject)
{
    memset(recording, 0, offsetof(struct recording, kept));
    recording->clock = clock;
    trace_set_subject(subject);
}

void trace_set_subject(const char *subject)
{
    store_string(recording->subject, sizeof recording->subject, subject);
}

void trace_name_lane(uint32_t lane, const char *name)
{
    if (lane < TRACE_MAX_LANES)
        store_string(recording->lanes[lane], sizeof recording->lanes[lane], name);
}

static bool is_new_to_lane(const struct trace_event *event)
{
    const uint64_t mixed =
        (event->code << 16 ^ event->lane << 3 ^ event->kind) * 0x9e3779b97f4a7c15U;
    uint8_t *visits = &recording->visits[(mixed >> 40) % RECORDING_VISIT_SLOTS];
    return *visits < VISITS_KEPT && ++*visits;
}

static struct recorded_event *slot_for(const struct trace_event *event)
{
    const bool matters =
        is_new_to_lane(event) || event->is_fault || recording->count <= RECORDING_FIRST;
    if (matters && recording->kept_count < RECORDING_KEPT - (event->is_fault ? 0 : ROOM_FOR_FAULTS))
        return &recording->kept[recording->kept_count++];
    return &recording->passing[recording->passing_count++ % RECORDING_LATEST];
}

uint64_t trace_add(const struct trace_event *event)
{
    if (event->lane >= TRACE_MAX_LANES)
        return 0;
    const uint64_t number = ++recording->count;
    struct recorded_event *slot = slot_for(event);
    slot->number = number;
    slot->event = *event;
    if (recording->clock == TRACE_STEPS && event->time == 0)
        slot->event.time = (double)number;
    store_string(slot->what, sizeof slot->what, event->what);
    store_string(slot->object, sizeof slot->object, event->object);
    store_string(slot->detail, sizeof slot->detail, event->detail);
    for (uint32_t left = event->touching; left != 0; left &= left - 1)
        slot->addresses[__builtin_ctz(left)] = event->addresses[__builtin_ctz(left)];
    if (event->kind != TRACE_NOTE)
        recording->latest[event->lane] = number;
    return number;
}

uint64_t trace_latest(uint32_t lane)
{
    return lane < TRACE_MAX_LANES ? recording->latest[lane] : 0;
}

void trace_set_verdict(bool is_fault, const char *text)
{
    recording->is_fault = is_fault;
    store_string(recording->verdict, sizeof recording->verdict, text);
}
