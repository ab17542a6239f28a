/* Writing marks, and spelling them out. A mark is MARK_START, a letter for its kind, addresses in
 * hexadecimal with a space before each, and MARK_END. */
#include "marks.h"

#include "checked_code.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARK_START = '\1',
    MARK_END = '\2',
    MAX_PHRASE_LENGTH = 1024,
    RING_BYTES = 4096,
    MAX_SOURCE_COLUMN = 25,
    MIN_SOURCE_LENGTH = 40
};

enum mark_kind {
    MARK_SITE = 'P',
    MARK_MENTION = 'M',
    MARK_SOURCE = 'S',
    MARK_STACK = 'F',
    MARK_QUOTES = 'Q'
};

struct mark {
    char kind;
    uintptr_t addresses[MAX_MARKED_FRAMES];
    size_t count;
};

const char *phrase_format(const char *format, ...)
{
    static char ring[RING_BYTES];
    static size_t used;
    char made[MAX_PHRASE_LENGTH];
    va_list values;
    va_start(values, format);
    vsnprintf(made, sizeof made, format, values);
    va_end(values);
    const size_t size = strlen(made) + 1;
    used = (used + size <= sizeof ring ? used : 0) + size;
    return memcpy(ring + used - size, made, size);
}

static const char *write_mark(enum mark_kind kind, const uintptr_t *addresses, size_t count)
{
    char list[MAX_MARKED_FRAMES * sizeof " ffffffffffffffff"] = "";
    for (size_t i = 0; i < count && i < MAX_MARKED_FRAMES; i++)
        sprintf(list + strlen(list), " %" PRIxPTR, addresses[i]);
    return phrase_format("%c%c%s%c", MARK_START, kind, list, MARK_END);
}

const char *mark_place(uintptr_t address)
{
    return write_mark(MARK_SITE, &address, 1);
}

const char *mark_site(struct site site)
{
    return write_mark(MARK_SITE, (const uintptr_t[]){site.address, site.caller}, 2);
}

const char *mark_mention(uintptr_t address)
{
    return write_mark(MARK_MENTION, &address, 1);
}

const char *mark_source(uintptr_t address)
{
    return write_mark(MARK_SOURCE, &address, 1);
}

const char *mark_line(uintptr_t address)
{
    return phrase_format("  %s   %s\n", mark_place(address), mark_source(address));
}

const char *mark_stack(const uintptr_t *frames, size_t count)
{
    return write_mark(MARK_STACK, frames, count);
}

const char *mark_quotes(void)
{
    return write_mark(MARK_QUOTES, NULL, 0);
}

/* Moves past the mark at *text. False if there is none, as where a test quotes stray bytes. */
static bool read_mark(const char **text, struct mark *mark)
{
    if ((*text)[0] != MARK_START || (*text)[1] == '\0')
        return false;
    *mark = (struct mark){.kind = (*text)[1]};
    char *at = (char *)*text + 2;
    while (*at == ' ' && mark->count < MAX_MARKED_FRAMES)
        mark->addresses[mark->count++] = strtoull(at + 1, &at, 16);
    if (*at == MARK_END)
        *text = at + 1;
    return *at == MARK_END;
}

static size_t find_marked(const char *marked, bool is_quoted, uintptr_t *addresses, size_t room)
{
    size_t count = 0;
    struct mark mark;
    for (const char *at = marked; *at && count < room;) {
        if (!read_mark(&at, &mark)) {
            at++;
        } else if (mark.kind == (is_quoted ? MARK_SOURCE : MARK_SITE)) {
            addresses[count++] = mark.addresses[0];
        } else if (mark.kind == MARK_STACK) {
            size_t frame = 0;
            while (frame < mark.count && !is_checked_code((const void *)mark.addresses[frame]))
                frame++;
            if (frame < mark.count)
                addresses[count++] = mark.addresses[frame];
        }
    }
    return count;
}

size_t marks_blamed(const char *marked, uintptr_t *addresses, size_t room)
{
    const size_t count = find_marked(marked, true, addresses, room);
    return count > 0 ? count : find_marked(marked, false, addresses, room);
}

static void trim_spaces(struct text *text)
{
    while (text->length > 0 && text->bytes[text->length - 1] == ' ')
        text->bytes[--text->length] = '\0';
}

/* A row of code is never folded, so one that starts late is cut sooner. */
static void add_source(struct text *text, const struct place *place)
{
    const char *newline = strrchr(text_string(text), '\n');
    const long column = (long)(newline ? strlen(newline + 1) : text->length);
    const long room =
        USUAL_SOURCE_LENGTH - (column > MAX_SOURCE_COLUMN ? column - MAX_SOURCE_COLUMN : 0);
    place_add_source(text, place, room > MIN_SOURCE_LENGTH ? (size_t)room : MIN_SOURCE_LENGTH);
}

static void spell_stack(struct finding *finding, const struct sites *sites, const struct mark *mark)
{
    for (size_t i = 0; i < mark->count; i++) {
        const struct place *place = sites_checked(sites, mark->addresses[i]);
        if (place) {
            text_add(&finding->text, " at ");
            place_add_name(&finding->text, place);
            text_add(&finding->text, "   ");
            add_source(&finding->text, place);
            text_add(&finding->text, "\n");
            finding_add_site(finding, place);
            return;
        }
    }
    trim_spaces(&finding->text);
    text_add(&finding->text, "\n");
}

/* Several addresses may be on one line, which is quoted once. */
static void spell_quotes(struct text *text, const struct sites *sites)
{
    struct names rows = {0};
    for (size_t i = 0; i < sites->count; i++) {
        struct text row = {0};
        text_add(&row, "    ");
        place_add_line(&row, &sites->places[i]);
        if (!names_hold(&rows, row.bytes))
            names_add(&rows, "%s", row.bytes);
        text_free(&row);
    }
    names_join(text, &rows, "");
    names_free(&rows);
}

/* Returns false if the mark has left a row empty. */
static bool spell(struct finding *finding, const struct sites *sites, const struct mark *mark)
{
    const struct site site = {mark->addresses[0], mark->addresses[1]};
    if (mark->kind == MARK_SITE && sites_checked(sites, site.address))
        finding_add_site(finding, sites_checked(sites, site.address));
    if (mark->kind == MARK_STACK) {
        spell_stack(finding, sites, mark);
    } else if (mark->kind == MARK_QUOTES) {
        spell_quotes(&finding->text, sites);
    } else if (mark->kind != MARK_SOURCE) {
        sites_add_name(&finding->text, sites, site);
    } else if (sites_named(sites, site.address)) {
        add_source(&finding->text, sites_named(sites, site.address));
    } else {
        trim_spaces(&finding->text);
        return !text_ends_with(text_string(&finding->text), "\n");
    }
    return true;
}

static struct sites look_up_marks(struct subject subject, const char *marked)
{
    struct sites found = {.subject = subject};
    struct mark mark;
    for (const char *at = marked; *at;) {
        if (!read_mark(&at, &mark))
            at++;
        else
            for (size_t i = 0; i < mark.count; i++)
                sites_add(&found, (struct site){mark.addresses[i], 0});
    }
    sites_look_up(&found);
    return found;
}

uintptr_t marks_first_blamed(struct subject subject, const char *marked)
{
    struct sites found = look_up_marks(subject, marked);
    uintptr_t first = 0;
    struct mark mark;
    for (const char *at = marked; *at && !first;) {
        if (!read_mark(&at, &mark))
            at++;
        else if (mark.kind == MARK_SITE || mark.kind == MARK_STACK)
            for (size_t i = 0; i < mark.count && !first; i++)
                first = sites_checked(&found, mark.addresses[i]) ? mark.addresses[i] : 0;
    }
    sites_free(&found);
    return first;
}

struct finding marks_resolve(struct subject subject, enum finding_kind kind, const char *marked)
{
    struct sites found = look_up_marks(subject, marked);
    struct mark mark;

    /* The kind comes from the checked code's process, which must not have its test "not run". */
    const bool is_fault = kind >= FINDING_CHECK && kind <= FINDING_LIMIT;
    struct finding finding = {.kind = is_fault ? kind : FINDING_MISUSE};
    for (const char *at = marked; *at;) {
        if (!read_mark(&at, &mark))
            text_add_bytes(&finding.text, at++, 1);
        else if (!spell(&finding, &found, &mark))
            at += *at == '\n';
    }
    sites_free(&found);
    return finding;
}
