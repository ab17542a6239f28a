/* Reads a recording, finds its events' lines, and writes them out. The checked code could have
 * written anything there, so no count or string is trusted. */
#include "picture.h"

#include "files.h"
#include "places.h"
#include "recording.h"

#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    PICTURE_FORMAT = 1,
    MAX_SOURCE_BYTES = 400000,
    BRIEF_SOURCE_BYTES = 40000,
    BRIEF_EVENTS = 120
};

/* A number in JSON holds 53 bits. */
#define EXACT_BITS ((UINT64_C(1) << 52) - 1)

#define ADD_FIELD(json, before, field) add_field(json, before, field, sizeof(field))
#define WORD_FOR(value, ...)                                                                       \
    (const char *const[]){                                                                         \
        __VA_ARGS__}[(value) % (sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))]

bool picture_start_recording(const char *path)
{
    unlink(path);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    char absolute[PATH_MAX];
    const bool is_made = ftruncate(file, sizeof(struct recording)) == 0 && realpath(path, absolute);
    close(file);
    return is_made && setenv(RECORDING_VARIABLE, absolute, 1) == 0;
}

static void add_field(struct text *json, const char *before, const char *field, size_t size)
{
    text_add(json, before);
    text_add_json(json, field, strnlen(field, size));
}

static int by_number(const void *one, const void *other)
{
    const uint64_t first = (*(const struct recorded_event *const *)one)->number;
    const uint64_t second = (*(const struct recorded_event *const *)other)->number;
    return (first > second) - (first < second);
}

static size_t choose_events(const struct recording *recording, bool is_brief,
                            const struct recorded_event **chosen)
{
    size_t count = 0;
    for (size_t i = 0; i < MIN(recording->kept_count, RECORDING_KEPT); i++)
        chosen[count++] = &recording->kept[i];
    for (size_t i = 0; i < MIN(recording->passing_count, RECORDING_LATEST); i++)
        chosen[count++] = &recording->passing[i];
    qsort((void *)chosen, count, sizeof(void *), by_number);
    if (!is_brief)
        return count;
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (count - i <= BRIEF_EVENTS || (chosen[i]->event.is_fault && left < BRIEF_EVENTS))
            chosen[left++] = chosen[i];
    return left;
}

/* Adds the file to `files` if it is new. */
static void add_place(struct text *json, const char *key, const struct place *place,
                      struct names *files)
{
    size_t index = 0;
    while (index < files->count && strcmp(files->items[index], place->path) != 0)
        index++;
    if (index == files->count)
        names_add(files, "%s", place->path);
    text_printf(json, ",\"%s\":[%zu,%d]", key, index, place->line);
}

static void add_memory(struct text *json, const struct recorded_event *recorded)
{
    const struct trace_event *event = &recorded->event;
    text_printf(json, ",\"memory\":\"%s\",\"size\":%" PRIu32 ",\"addresses\":[",
                WORD_FOR(event->memory, "", "cache line", "sectors", "banks"), event->size);
    for (unsigned i = 0; i < TRACE_MAX_TOUCHES && event->touching >> i != 0; i++) {
        text_add(json, i > 0 ? "," : "");
        if (event->touching >> i & 1)
            text_printf(json, "%" PRIu64, recorded->addresses[i] & EXACT_BITS);
        else
            text_add(json, "null");
    }
    text_add(json, "]");
}

static void add_event(struct text *json, const struct recorded_event *recorded)
{
    const struct trace_event *event = &recorded->event;
    text_printf(json, "{\"number\":%" PRIu64 ",\"kind\":\"%s\",\"lane\":%" PRIu32 ",\"time\":%.12g",
                recorded->number & EXACT_BITS,
                WORD_FOR(event->kind, "step", "note", "hold", "release", "wait", "work", "stuck"),
                event->lane, isfinite(event->time) ? event->time : 0);
    struct text label = {0};
    text_printf(&label, "%.*s%s%.*s", (int)sizeof recorded->what, recorded->what,
                *recorded->object ? " " : "", (int)sizeof recorded->object, recorded->object);
    if (event->shows_value)
        text_printf(&label, " %lld", event->value);
    add_field(json, ",\"label\":", text_string(&label), label.length);
    text_free(&label);
    if (*recorded->detail)
        ADD_FIELD(json, ",\"detail\":", recorded->detail);
    text_add(json, event->is_fault ? ",\"fault\":true" : "");
    if (event->from != 0)
        text_printf(json, ",\"from\":%" PRIu64, event->from & EXACT_BITS);
    if (event->kind == TRACE_HOLD || event->kind == TRACE_RELEASE)
        text_printf(json, ",\"key\":%" PRIu64, event->key & EXACT_BITS);
    if (event->kind == TRACE_WORK && isfinite(event->until))
        text_printf(json, ",\"until\":%.12g", event->until);
    if (event->kind == TRACE_STUCK)
        text_printf(json, ",\"peer\":%" PRIu32, event->peer);
    if (event->memory != TRACE_NO_MEMORY)
        add_memory(json, recorded);
}

static void add_events(struct text *json, const struct picture *picture,
                       const struct recorded_event *const *events, size_t count,
                       struct names *files)
{
    uintptr_t *addresses = resize_array(NULL, 2 * count, sizeof *addresses);
    for (size_t i = 0; i < count; i++) {
        addresses[2 * i] = events[i]->event.code;
        addresses[2 * i + 1] = events[i]->event.caller;
    }
    struct place *places = places_find(picture->program, addresses, 2 * count);
    for (size_t i = 0; i < count; i++) {
        text_add(json, i > 0 ? "," : ",\"events\":[");
        add_event(json, events[i]);
        const char *key = "line";
        for (const struct place *place = &places[2 * i]; place < &places[2 * i + 2]; place++) {
            if (place->line > 0 && place_is_checked(place, picture->is_program)) {
                add_place(json, key, place, files);
                key = "caller";
            }
        }
        text_add(json, "}");
    }
    text_add(json, "]");
    places_free(places, 2 * count);
    free(addresses);
}

static void add_files(struct text *json, const struct names *files, size_t room)
{
    text_add(json, ",\"files\":[");
    for (size_t i = 0; i < files->count; i++) {
        struct text source = {0};
        text_add_file(&source, files->items[i]);
        size_t length = 0;
        for (size_t at = 0; at < source.length && length < room; at++)
            if (source.bytes[at] != '\r')
                source.bytes[length++] = source.bytes[at];
        room -= length;
        add_field(json, i > 0 ? ",{\"name\":" : "{\"name\":", basename(files->items[i]), PATH_MAX);
        add_field(json, ",\"text\":", text_string(&source), length);
        text_add(json, "}");
        text_free(&source);
    }
    text_add(json, "]");
}

static void add_heading(struct text *json, const struct picture *picture,
                        const struct recording *recording)
{
    text_printf(json, "{\"format\":%d,\"clock\":\"%s\",\"count\":%" PRIu64 ",\"fault\":%s",
                PICTURE_FORMAT, WORD_FOR(recording->clock, "steps", "rounds", "microseconds"),
                recording->count & EXACT_BITS,
                (picture->verdict ? picture->is_fault : recording->is_fault) ? "true" : "false");
    add_field(json, ",\"title\":", picture->title, strlen(picture->title));
    ADD_FIELD(json, ",\"subject\":", recording->subject);
    add_field(json, ",\"verdict\":", picture->verdict ? picture->verdict : recording->verdict,
              picture->verdict ? strlen(picture->verdict) : sizeof recording->verdict);
    size_t lane_count = TRACE_MAX_LANES;
    while (lane_count > 1 && !*recording->lanes[lane_count - 1])
        lane_count--;
    for (size_t i = 0; i < lane_count; i++)
        ADD_FIELD(json, i > 0 ? "," : ",\"lanes\":[", recording->lanes[i]);
    text_add(json, "]");
}

bool picture_add_json(struct text *json, const struct picture *picture)
{
    unsetenv(RECORDING_VARIABLE);
    struct recording *recording = resize_array(NULL, 1, sizeof *recording);
    const int file = open(picture->recording, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const struct recorded_event *events[RECORDING_KEPT + RECORDING_LATEST];
    const size_t count = file >= 0 && read(file, recording, sizeof *recording) == sizeof *recording
                             ? choose_events(recording, picture->is_brief, events)
                             : 0;
    if (file >= 0)
        close(file);
    unlink(picture->recording);
    if (count > 0) {
        struct names files = {0};
        add_heading(json, picture, recording);
        add_events(json, picture, events, count, &files);
        add_files(json, &files, picture->is_brief ? BRIEF_SOURCE_BYTES : MAX_SOURCE_BYTES);
        text_add(json, "}");
        names_free(&files);
    }
    free(recording);
    return count > 0;
}

static void add_viewer_file(struct text *text, const char *viewer, const char *name)
{
    char *path = text_format("%s/%s", viewer, name);
    if (!text_add_file(text, path))
        err(2, "cannot read %s", path);
    free(path);
}

void picture_add_script(struct text *script, const char *viewer)
{
    static const char *const parts[] = {"shapes.js", "timeline.js", "memory.js", "page.js"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        add_viewer_file(script, viewer, parts[i]);
}

void picture_add_page(struct text *page, const char *viewer, const char *json)
{
    add_viewer_file(page, viewer, "page.html");
    /* Only a < can end the element, and in JSON it can only be in a string. */
    text_add(page, "<script id=picture type=application/json>\n");
    for (const char *at = json; *at; at++)
        text_add_bytes(page, *at == '<' ? "\\u003c" : at, *at == '<' ? strlen("\\u003c") : 1);
    text_add(page, "\n</script>\n<script>");
    picture_add_script(page, viewer);
    text_add(page, "</script>\n");
}
