/* Atomics and volatile variables never race, but the order in which blocks use them is chance. Only
 * a test can tell whether that matters: it does for a scan, and not for a queue of jobs. */
#include "detectors.h"

enum {
    REMEMBERED_WORDS = 64
};

static struct last_use {
    uintptr_t address;
    uint32_t block_serial;
    code_t code;
} last_uses[REMEMBERED_WORDS];

/* The first of the last launch that had one. One between two lines outranks one within a line. */
static struct {
    const struct region *region;
    uint32_t first_serial;
    code_t codes[2];
    struct text words;
} meeting;

void block_order_access(const struct region *region, uintptr_t address, enum access access,
                        code_t code)
{
    struct last_use *slot = &last_uses[address / sizeof(uint32_t) % REMEMBERED_WORDS];
    const struct last_use last = *slot;
    /* Of a block's uses, one that merely counts is the least likely to matter. */
    if (access != ACCESS_ATOMIC || last.address != address || last.block_serial != gpu.block_serial)
        *slot = (struct last_use){address, gpu.block_serial, code};
    if (last.address != address || last.block_serial < gpu.first_serial ||
        last.block_serial == gpu.block_serial || (last.code == code && !access_is_atomic(access)) ||
        gpu_block_number(last.block_serial) < gpu_block_number(gpu.block_serial))
        return;
    if (meeting.first_serial == gpu.first_serial &&
        (meeting.codes[0] != meeting.codes[1] || last.code == code))
        return;
    meeting.region = region;
    meeting.first_serial = gpu.first_serial;
    meeting.codes[0] = last.code;
    meeting.codes[1] = code;
    text_free(&meeting.words);
    text_printf(&meeting.words, "Blocks run in any order. Here %s used %s before %s did:\n",
                describe_block(last.block_serial), region_name(region),
                describe_block(gpu.block_serial));
}

/* Whether the line does anything with the value that its atomic returns. */
static bool uses_result(code_t code)
{
    struct place *place = places_find_own((const uintptr_t[]){code}, 1);
    struct text line = {0};
    place_add_source(&line, place, MAX_FAULT_LENGTH);
    const char *at = strstr(text_string(&line), "atomic");
    while (at && at > line.bytes && at[-1] == ' ')
        at--;
    const bool uses = at && at > line.bytes && strchr("=[(+?n", at[-1]);
    text_free(&line);
    places_free(place, 1);
    return uses;
}

const char *block_order_explain(void)
{
    if (!meeting.region || block_is_freed(&meeting.region->block))
        return "";
    if (meeting.codes[0] != meeting.codes[1])
        return phrase_format("%s%s%sIf the second line must come first, do its work before the "
                             "launch, as with cudaMemset; if the first must come last, after it.\n",
                             meeting.words.bytes, mark_line(meeting.codes[0]),
                             mark_line(meeting.codes[1]));
    if (!uses_result(meeting.codes[0]))
        return "";
    return phrase_format("%s%sSo what an atomic returns does not follow the blocks' numbers. Does "
                         "the result need it to?\n",
                         meeting.words.bytes, mark_line(meeting.codes[0]));
}
