/* Checks and packs buffers, and knows which ones a non-blocking call is using. */
#include "buffers.h"

#include "checkers/core/blocks.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    FIRST_PAGE = 4096,
    MAX_MAP_BYTES = 1 << 28,
    GAPS_KEPT = 8
};

static struct buffer *in_use;

/* Stretches of memory that hold no buffer in use. They spare each load and store a walk through
 * what may be thousands of those. */
static struct gap {
    uintptr_t low;
    uintptr_t high;
    bool only_for_reads; /* It may hold buffers that are being sent. */
} gaps[GAPS_KEPT];
static size_t gaps_found;

/* The bytes from there to the end of its variable or heap block, or SIZE_MAX if that is not known.
 */
static size_t room_at(const void *base)
{
    const uintptr_t address = (uintptr_t)base;
    const struct block *block = blocks_find(address, 0);
    const size_t room = calls_annotation(base).room;
    if (block && !block_holds(block, address, room))
        return block_holds(block, address, 0) ? block->start + block->size - address : 0;
    return room;
}

void buffers_check_array(const void *array, int count, size_t size, const char *what)
{
    if (array && count > 0 && room_at(array) / size < (size_t)count)
        FAULT_AT(FINDING_MEMORY, self.call.site, NULL,
                 "Buffer too small. %s is given a count of %d, but room for only %zu of its %s.",
                 self.call.name, count, room_at(array) / size, what);
}

static void check_room(const struct buffer *buffer, const void *base)
{
    const struct signature *signature = &buffer->signature;
    const char *c_type = calls_annotation(base).type;
    if (c_type && !types_fit(c_type, buffer->type))
        FAULT(strcmp(c_type, "pointers") == 0
                  ? "Give the address of the data itself: p, not &p. A matrix must be one block."
                  : "MPI converts nothing: the datatype must be that of the buffer.",
              "Wrong datatype. %s is given %s for a buffer of %s.", self.call.name, signature->type,
              c_type);

    const size_t room = room_at(base);
    const size_t end = buffer->high - (uintptr_t)base;
    if (room == SIZE_MAX || buffer->high <= (uintptr_t)base + room)
        return;
    const char *verb = buffer->written ? "may write" : "reads";
    if (buffer->start != base)
        FAULT_AT(
            FINDING_MEMORY, self.call.site,
            "The buffer must hold a part for each rank. A count is for one rank, and is in items.",
            "Buffer too small. %s %s one rank's part, %d of %s, at bytes %zu to %zu of a buffer of "
            "%zu.",
            self.call.name, verb, signature->count, signature->type,
            (size_t)(buffer->low - (uintptr_t)base), end, room);
    FAULT_AT(FINDING_MEMORY, self.call.site,
             signature->bytes > signature->count && (size_t)signature->count <= room
                 ? "A count is in items of the datatype, not in bytes. If yours is, make more room."
                 : NULL,
             "Buffer too small. %s %s %d of %s, which end %zu bytes into a buffer of %zu.",
             self.call.name, verb, signature->count, signature->type, end, room);
}

static _Noreturn void fail_in_use(const struct buffer *buffer, const char *who, const char *verb,
                                  uintptr_t site)
{
    const char *advice =
        phrase_format("Until a wait or a successful test, MPI may %s it at any moment.",
                      buffer->written ? "fill" : "read");
    FAULT_AT(FINDING_MISUSE, site, advice,
             "Buffer in use. %s %s memory that the %s at %s has not finished with:", who, verb,
             buffer->call.name, mark_place(buffer->call.site));
}

struct buffer buffer_open(const void *base, long skip, int count, MPI_Datatype type, bool written)
{
    struct buffer buffer = {.type = type,
                            .signature = types_signature(count, type),
                            .written = written,
                            .call = self.call};
    if (base == MPI_IN_PLACE)
        FAULT(NULL, "Bad argument. %s does not take MPI_IN_PLACE there%s.", self.call.name,
              strstr(self.call.name, "All") ? "" : ", or not on this rank");
    if (buffer.signature.bytes == 0)
        return buffer;

    MPI_Aint unused;
    MPI_Aint extent;
    MPI_Aint first;
    MPI_Aint span;
    PMPI_Type_get_extent(type, &unused, &extent);
    PMPI_Type_get_true_extent(type, &first, &span);
    const MPI_Aint reach = (count - 1) * extent;
    buffer.start = (void *)((uintptr_t)base + (uintptr_t)(skip * extent));
    buffer.low = (uintptr_t)buffer.start + (uintptr_t)(first + MIN(reach, 0));
    buffer.high = (uintptr_t)buffer.start + (uintptr_t)(first + span + MAX(reach, 0));
    if ((uintptr_t)base + (uintptr_t)first < FIRST_PAGE)
        FAULT(NULL, "Bad argument. %s is given a null buffer, with a count of %d.", self.call.name,
              count);
    check_room(&buffer, base);
    for (struct buffer *other = in_use; other; other = other->next_in_use)
        if ((written || other->written) && buffers_overlap(&buffer, other))
            fail_in_use(other, self.call.name, "is given", self.call.site);
    return buffer;
}

void buffer_close(struct buffer *buffer)
{
    free(buffer->used);
    buffer->used = NULL;
}

/* The library shows which bytes a type uses by unpacking ones over zeroes. A type that is spread
 * too widely for that is taken to use none. */
static bool uses(struct buffer *buffer, uintptr_t address)
{
    const size_t span = buffer->high - buffer->low;
    const size_t bytes = (size_t)buffer->signature.bytes;
    if (span == bytes || span > MAX_MAP_BYTES)
        return span == bytes;
    if (!buffer->used) {
        char *ones = memset(resize_array(NULL, bytes, 1), 1, bytes);
        buffer->used = memset(resize_array(NULL, span, 1), 0, span);
        buffer_unpack(buffer, buffer->used + ((uintptr_t)buffer->start - buffer->low), ones,
                      (int64_t)bytes);
        free(ones);
    }
    return buffer->used[address - buffer->low];
}

bool buffers_overlap(struct buffer *one, struct buffer *other)
{
    for (uintptr_t at = MAX(one->low, other->low); at < MIN(one->high, other->high); at++)
        if (uses(one, at) && uses(other, at))
            return true;
    return false;
}

void buffer_mark_in_use(struct buffer *buffer)
{
    /* The program may free its datatype at once. */
    if (types_is_derived(buffer->type))
        PMPI_Type_dup(buffer->type, &buffer->type);
    buffer->next_in_use = in_use;
    in_use = buffer;
    memset(gaps, 0, sizeof gaps);
}

void buffer_release(struct buffer *buffer)
{
    struct buffer **link = &in_use;
    while (*link != buffer)
        link = &(*link)->next_in_use;
    *link = buffer->next_in_use;
    if (types_is_derived(buffer->type))
        PMPI_Type_free(&buffer->type);
}

void buffers_check_access(uintptr_t address, size_t size, const char *verb, uintptr_t site)
{
    if (!in_use)
        return;
    const bool reads = verb[0] == 'r';
    for (const struct gap *gap = gaps; gap < gaps + GAPS_KEPT; gap++)
        if (address >= gap->low && address + size <= gap->high && (reads || !gap->only_for_reads))
            return;

    struct gap gap = {0, UINTPTR_MAX, reads};
    for (struct buffer *buffer = in_use; buffer; buffer = buffer->next_in_use) {
        if (reads && !buffer->written)
            continue;
        if (buffer->high <= address)
            gap.low = MAX(buffer->high, gap.low);
        else
            gap.high = MIN(buffer->low, gap.high);
        if (address >= buffer->high || address + size <= buffer->low)
            continue;
        struct buffer touched = {
            .signature.bytes = (int64_t)size, .low = address, .high = address + size};
        if (buffers_overlap(buffer, &touched))
            fail_in_use(buffer, "This line", verb, site);
    }
    if (address + size <= gap.high)
        gaps[gaps_found++ % GAPS_KEPT] = gap;
}

void buffer_pack(const struct buffer *buffer, struct text *bytes)
{
    const int length = (int)buffer->signature.bytes;
    if (length == 0)
        return;
    char *packed = resize_array(NULL, (size_t)length, 1);
    int place = 0;
    PMPI_Pack(buffer->start, buffer->signature.count, buffer->type, packed, length, &place,
              MPI_COMM_SELF);
    text_add_bytes(bytes, packed, (size_t)length);
    free(packed);
}

void buffer_unpack(const struct buffer *buffer, void *start, const char *bytes, int64_t length)
{
    if (length == 0 || buffer->signature.count == 0)
        return;
    /* A short message may end within an item, and the rest of that must stay as it is. */
    const int64_t item = buffer->signature.bytes / buffer->signature.count;
    struct text whole = {0};
    if (length % item != 0) {
        buffer_pack(buffer, &whole);
        bytes = memcpy(whole.bytes, bytes, (size_t)length);
    }
    const int items = (int)((length + item - 1) / item);
    int place = 0;
    PMPI_Unpack(bytes, (int)(items * item), &place, start, items, buffer->type, MPI_COMM_SELF);
    text_free(&whole);
}
