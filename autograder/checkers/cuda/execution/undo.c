/* A log that is read backwards: each entry is the old bytes, and then where they belong. */
#include "undo.h"

#include "lib/text.h"

#include <string.h>

struct entry {
    uintptr_t address;
    size_t size;
};

static struct text undo_log;

void undo_record(uintptr_t address, size_t size)
{
    const struct entry entry = {address, size};
    text_add_bytes(&undo_log, (const char *)address, size);
    text_add_bytes(&undo_log, (const char *)&entry, sizeof entry);
}

void undo_stores(void)
{
    for (struct entry entry; undo_log.length > 0;) {
        undo_log.length -= sizeof entry;
        memcpy(&entry, undo_log.bytes + undo_log.length, sizeof entry);
        undo_log.length -= entry.size;
        memcpy((void *)entry.address, undo_log.bytes + undo_log.length, entry.size);
    }
}

void undo_forget(void)
{
    undo_log.length = 0;
}
