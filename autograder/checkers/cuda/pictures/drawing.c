/* Chooses the entries to show, puts them in the order of their times, and marks the fault. */
#include "drawing.h"

#include "checkers/core/checked_code.h"
#include "checkers/cuda/state/culprits.h"
#include "labels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_BLAMED = 4,
    HOST_LANE = 0,
    FIRST_STREAM_LANE,
    FIRST_THREAD_LANE = TRACE_MAX_LANES - MAX_CULPRITS,
    LAST_STREAM_LANE = FIRST_THREAD_LANE - 1
};

static struct {
    double origin;
    uint32_t first_operation;
    uint64_t *events; /* The number of each operation's event from that one on, or 0. */
    bool is_named[TRACE_MAX_LANES];
} drawing;

static uint32_t stream_lane(unsigned stream)
{
    const uint32_t lane = MIN(FIRST_STREAM_LANE + stream, LAST_STREAM_LANE);
    if (!drawing.is_named[lane])
        trace_name_lane(lane, stream == 0               ? "default stream"
                              : lane < LAST_STREAM_LANE ? phrase_format("stream %u", stream)
                                                        : "later streams");
    drawing.is_named[lane] = true;
    return lane;
}

static uint64_t event_of(uint32_t operation)
{
    return operation >= drawing.first_operation
               ? drawing.events[operation - drawing.first_operation]
               : 0;
}

/* An operation's own entry, or NULL if it belongs to an earlier case. */
static struct entry *entry_of(uint32_t operation)
{
    for (size_t i = history.count; i-- > 0;)
        if (history.entries[i].kind == ENTRY_WORK && history.entries[i].operation == operation)
            return &history.entries[i];
    return NULL;
}

/* A line's costliest request, or else the last thing that it did. NULL if it has no entry. */
static struct entry *entry_at(uintptr_t code)
{
    struct entry *found = NULL;
    for (struct entry *entry = history.entries; entry < history.entries + history.count; entry++)
        if (entry->code == code && entry->kind != ENTRY_HOST_WAITS &&
            (!found || entry->kind != ENTRY_REQUEST ||
             history.requests[entry->request].costliest.cost.waste >
                 history.requests[found->request].costliest.cost.waste))
            found = entry;
    return found;
}

/* A message starts with the name of its fault, as in "Out of bounds. Here...". */
static const char *heading_of(const struct fault *fault)
{
    int length = 0;
    while (isalpha((unsigned char)fault->text[length]) || fault->text[length] == ' ')
        length++;
    if (fault->kind == FINDING_CRASH)
        return "crashes";
    if (fault->kind == FINDING_CHECK || !strchr(".,", fault->text[length]) || length > 32)
        return "the fault is here";
    return phrase_format("%c%.*s", tolower((unsigned char)*fault->text), length - 1,
                         fault->text + 1);
}

/* What a failed CHECK blames has usually been drawn already. Any other fault is a new event. */
static void blame_lines(const struct fault *fault)
{
    static struct fault bare; /* The lines in its notes only explain it. */
    bare = *fault;
    if (text_ends_with(bare.text, fault_notes()))
        bare.text[strlen(bare.text) - strlen(fault_notes())] = '\0';
    uintptr_t lines[MAX_BLAMED];
    const size_t count = marks_blamed(bare.text, lines, MAX_BLAMED);
    for (size_t i = 0; i < count; i++) {
        struct entry *entry = entry_at(lines[i]);
        if (entry && (fault->kind == FINDING_CHECK || (i > 0 && !gpu.launch)))
            entry->is_fault = true;
        else if (gpu.lane && culprit_count == 0)
            culprits_add_thread(describe_running(), heading_of(fault), (code_t)lines[i]);
        else
            culprits_add_operation(operations.running, heading_of(fault), (code_t)lines[i]);
    }
}

/* What a test does before and after the student's calls is left out. */
static bool is_of_interest(const struct entry *entry)
{
    for (size_t i = 0; i < culprit_count; i++)
        if (entry->kind == ENTRY_WORK && entry->operation == culprits[i].operation)
            return true;
    return gpu.is_program || entry->is_fault || is_checked_code(caller_at(entry->code)) ||
           (entry->name && entry->kind != ENTRY_HOST_WAITS);
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *one = *(const struct entry *const *)left;
    const struct entry *other = *(const struct entry *const *)right;
    if (one->start != other->start)
        return one->start < other->start ? -1 : 1;
    return (one > other) - (one < other);
}

static double drawn_at(double time)
{
    return MAX(time - drawing.origin, 0);
}

static void draw_entry(const struct entry *entry)
{
    if (entry->kind == ENTRY_STREAM_WAITS && event_of(entry->operation) == 0)
        return;
    struct trace_event event = {
        .code = entry->code, .time = drawn_at(entry->start), .is_fault = entry->is_fault};
    event.lane = entry->kind == ENTRY_HOST_WAITS ? HOST_LANE : stream_lane(entry->stream);
    switch (entry->kind) {
    case ENTRY_WORK:
        event.kind = TRACE_WORK;
        event.until = drawn_at(entry->end);
        labels_for_work(&event, entry);
        drawing.events[entry->operation - drawing.first_operation] = trace_add(&event);
        return;
    case ENTRY_REQUEST:
        labels_for_request(&event, &history.requests[entry->request]);
        break;
    case ENTRY_STREAM_WAITS:
        event.what = "waited for an event";
        event.detail = "Later work in this stream cannot start until the work at the arrow's tail "
                       "has ended.";
        event.from = event_of(entry->operation);
        break;
    case ENTRY_HOST_WAITS:
        event.kind = TRACE_WAIT;
        event.what = entry->name;
        event.detail = "The host waits here, so it queues no more work.";
    }
    trace_add(&event);
}

static void end_host_wait(const struct entry *wait)
{
    trace_add(&(struct trace_event){.lane = HOST_LANE,
                                    .code = wait->code,
                                    .time = drawn_at(wait->end),
                                    .from = event_of(wait->operation),
                                    .what = "goes on"});
}

/* Returns the time at which the last of them ends. */
static double draw_entries(const struct entry *first, const struct entry *end)
{
    const size_t count = (size_t)(end - first);
    const struct entry **sorted = resize_array(NULL, count + 1, sizeof(void *));
    bool is_sorted = true;
    double latest = 0;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &first[i];
        is_sorted &= i == 0 || first[i - 1].start <= first[i].start;
        latest = MAX(latest, first[i].end);
    }
    if (!is_sorted)
        qsort((void *)sorted, count, sizeof(void *), compare_entries);
    size_t start = 0;
    while (start + 1 < count && sorted[start]->kind != ENTRY_WORK)
        start++;
    drawing.origin = count > 0 ? sorted[start]->start : 0;

    const struct entry *wait = NULL;
    for (size_t i = 0; i < count; i++) {
        /* A wait that another follows at once needs no end of its own. */
        if (wait && wait->end < sorted[i]->start) {
            end_host_wait(wait);
            wait = NULL;
        }
        draw_entry(sorted[i]);
        wait = sorted[i]->kind == ENTRY_HOST_WAITS ? sorted[i] : wait;
    }
    if (wait)
        end_host_wait(wait);
    free((void *)sorted);
    return latest;
}

/* A lane has little room, so its name has the thread's block only if there are two blocks. */
static const char *name_of_thread(const struct culprit *culprit)
{
    const char *block = strstr(culprit->thread, " of ");
    for (size_t i = 0; i < culprit_count; i++)
        if (!block || (*culprits[i].thread && !text_ends_with(culprits[i].thread, block)))
            return culprit->thread;
    return phrase_format("%.*s", (int)(block - culprit->thread), culprit->thread);
}

static void draw_culprits(const struct fault *fault, double latest)
{
    const bool is_race = fault->kind == FINDING_RACE;
    const char *why = is_race
                          ? "Nothing orders the two marked accesses. On a GPU either could come "
                            "first, whatever the times here."
                          : "The run ends here.";
    uint64_t earlier = 0;
    for (size_t i = 0; i < culprit_count; i++) {
        const struct culprit *culprit = &culprits[i];
        const struct entry *entry =
            entry_of(*culprit->thread ? operations.running : culprit->operation);
        const double on_host = is_race ? operations.host.drawn.time : latest;
        struct trace_event event = {.code = culprit->code,
                                    .is_fault = true,
                                    .time = drawn_at(entry ? entry->start : on_host),
                                    .from = is_race ? earlier : 0,
                                    .what = culprit->deed,
                                    .detail = why};
        if (*culprit->thread) {
            event.lane = FIRST_THREAD_LANE + (uint32_t)i;
            event.detail = phrase_format("This is %s. %s", culprit->thread, why);
            trace_name_lane(event.lane, name_of_thread(culprit));
        } else if (culprit->operation > 0) {
            event.lane = stream_lane(operations.list[culprit->operation].stream);
        }
        earlier = trace_add(&event);
    }
}

void drawing_record(const char *preface, const struct fault *fault)
{
    if (operations.running > 0)
        history_add_work(gpu.launch);
    if (fault && culprit_count == 0)
        blame_lines(fault);
    const struct entry *first = history.entries;
    const struct entry *end = first + history.count;
    while (first < end && !is_of_interest(first))
        first++;
    while (first < end && !is_of_interest(end - 1))
        end--;
    if (first == end) /* The test's own calls are all that there is. */
        first = history.entries;

    memset(&drawing, 0, sizeof drawing);
    drawing.first_operation = operations.count + 1;
    for (const struct entry *entry = first; entry < end; entry++)
        if (entry->kind == ENTRY_WORK)
            drawing.first_operation = MIN(drawing.first_operation, entry->operation);
    const size_t bytes = (operations.count + 2 - drawing.first_operation) * sizeof(uint64_t);
    drawing.events = memset(resize_array(NULL, 1, bytes), 0, bytes);

    trace_restart(TRACE_MICROSECONDS, phrase_format("%s%s", preface, history_describe_costs()));
    trace_name_lane(HOST_LANE, "host");
    const double latest = draw_entries(first, end);
    if (fault)
        draw_culprits(fault, latest);
    free(drawing.events);
}
