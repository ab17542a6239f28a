/* Puts a failing schedule into words: the model's text with its sites spelled out, then the table.
 */
#include "explain.h"

#include "lib/crashes.h"
#include "timeline.h"

#include <stdlib.h>
#include <string.h>

static const char marks[] = {MARK_PLACE, MARK_SOURCE, '\0'};

/* Reads the site at a mark, and moves past it. */
static struct site read_mark(const char **at)
{
    char *rest;
    struct site site = {.address = strtoull(*at + 1, &rest, 16)};
    site.caller = strtoull(rest, &rest, 16);
    *at = rest + (*rest == MARK_END);
    return site;
}

static void drop_blank_line(struct text *text)
{
    while (text->length > 0 && text->bytes[text->length - 1] == ' ')
        text->bytes[--text->length] = '\0';
}

static void spell_out(struct text *text, const struct sites *sites, const char *at)
{
    for (;;) {
        const size_t length = strcspn(at, marks);
        text_add_bytes(text, at, length);
        at += length;
        if (*at == '\0')
            break;
        const char kind = *at;
        const struct site site = read_mark(&at);
        const struct place *place = sites_place(sites, site.address);
        if (kind == MARK_PLACE) {
            sites_add_name(text, sites, site);
        } else if (place) {
            place_add_source(text, place, USUAL_SOURCE_LENGTH);
        } else {
            drop_blank_line(text);
            at += *at == '\n';
        }
    }
    text_add(text, text_ends_with(text_string(text), "\n") ? "" : "\n");
}

static void explain_crash(struct text *text, const struct sites *sites, const struct record *record)
{
    crashes_explain(text, (int)record->signature);
    for (uint32_t i = 0; i < record->crash_frame_count; i++) {
        const struct place *place = sites_place(sites, record->crash_frames[i]);
        if (place) {
            text_printf(text, "  %s  at ", record->text);
            place_add_line(text, place);
            return;
        }
    }
}

void explain_fault(struct text *text, const struct record *record, bool is_program)
{
    struct sites sites = {.is_program = is_program};
    for (const char *at = record->text; (at = strpbrk(at, marks));)
        sites_add(&sites, read_mark(&at));
    for (uint32_t i = 0; i < record->crash_frame_count; i++)
        sites_add(&sites, (struct site){record->crash_frames[i], 0});
    timeline_add_sites(&sites, record);
    sites_look_up(&sites);

    if (record->fault == FAULT_CRASH)
        explain_crash(text, &sites, record);
    else
        spell_out(text, &sites, record->text);
    if (record->fault != FAULT_BEYOND || !is_program)
        timeline_write(text, &sites, record);
    sites_free(&sites);
}
