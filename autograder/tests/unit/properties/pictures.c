/* A recording, against what folding must keep; and one that the checked code has scribbled on. */
#include "properties.h"

#include "lib/picture.h"
#include "lib/recording.h"
#include "lib/trace.h"

#include <fcntl.h>
#include <jansson.h>
#include <unistd.h>

enum {
    MAX_FAULTS = 5
};

static void start(void)
{
    EXPECT(picture_start_recording("recording"), "the recording cannot be made");
    trace_open();
    trace_restart(TRACE_STEPS, "a run");
}

static json_t *read_back(bool is_brief)
{
    struct text json = {0};
    const struct picture picture = {
        .recording = "recording", .program = "none", .title = "", .is_brief = is_brief};
    json_error_t error;
    json_t *read =
        picture_add_json(&json, &picture) ? json_loads(json.bytes, 0, &error) : json_object();
    EXPECT(read, "%s", error.text);
    text_free(&json);
    return read;
}

void pictures_folded(void)
{
    static const char *const pieces[] = {"\"", "\\", "\n", "</script>", "\xc3\xa9", "a"};
    start();
    const int count = 1 + below(below(2) ? RECORDING_FIRST + RECORDING_LATEST : 20000);
    const int lines = 1 + below(5000);
    char *label = jumble(pieces, COUNT(pieces), 1, 4);
    int faults = 0;
    for (int i = 0; i < count; i++) {
        const bool is_fault = faults < MAX_FAULTS && below(count) < MAX_FAULTS;
        faults += is_fault;
        trace_add(&(struct trace_event){.lane = (uint32_t)below(4),
                                        .code = (uintptr_t)below(lines),
                                        .what = label,
                                        .is_fault = is_fault});
    }
    const bool is_brief = below(4) == 0;
    json_t *picture = read_back(is_brief);
    json_int_t last = 0;
    size_t index;
    json_t *event;
    json_array_foreach(json_object_get(picture, "events"), index, event)
    {
        const json_int_t number = json_integer_value(json_object_get(event, "number"));
        const bool is_unfolded = count <= RECORDING_FIRST + RECORDING_LATEST ||
                                 number <= RECORDING_FIRST || last > count - RECORDING_LATEST;
        EXPECT(is_unfolded && !is_brief ? number == last + 1 : number > last,
               "%lld follows %lld, of %d", number, last, count);
        EXPECT(strcmp(json_string_value(json_object_get(event, "label")), label) == 0, "%s", label);
        faults -= json_is_true(json_object_get(event, "fault"));
        last = number;
    }
    EXPECT(last == count && faults == 0, "it ends at %lld of %d, less %d faults", last, count,
           faults);
    json_decref(picture);
    free(label);
}

void pictures_scribbled(void)
{
    start();
    for (int i = 0; i < 5; i++)
        trace_add(&(struct trace_event){.what = "step"});
    const int file = open("recording", O_WRONLY | O_CLOEXEC);
    for (int i = 0; i < 20; i++) {
        unsigned char bytes[600];
        for (size_t at = 0; at < sizeof bytes; at++)
            bytes[at] = (unsigned char)below(256);
        const off_t at = below(20) == 0
                             ? below(1000)
                             : (off_t)offsetof(struct recording, kept) - 1000 + below(4000);
        EXPECT(pwrite(file, bytes, (size_t)below(sizeof bytes), at) >= 0, "it cannot be written");
    }
    close(file);
    json_decref(read_back(below(2)));
}
