/* What a copy, a kernel and a warp's request are called, and what their figures mean. */
#include "labels.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    REMEMBERED_DETAILS = 61
};

static const char *describe_work(const struct entry *entry, const struct operation *operation)
{
    const size_t bytes = operation->bytes;
    const bool has_ended = entry->operation != operations.running;
    if (entry->name)
        return phrase_format(
            "A kernel of %" PRIu64 " block%s of %u thread%s. %s", entry->blocks,
            text_plural(entry->blocks), entry->threads, text_plural(entry->threads),
            has_ended ? phrase_format("It asks for %zu bytes of global memory.", bytes)
                      : "The run ends before it has finished.");
    if (!has_ended)
        return "The run ends before it has finished.";
    return phrase_format("%zu byte%s.%s", bytes, text_plural(bytes),
                         operation->pageable ? " The host's memory is pageable, so the copy is "
                                               "slower and holds up the host."
                                             : "");
}

void labels_for_work(struct trace_event *event, const struct entry *entry)
{
    /* A long run repeats a few operations, and to format each would take longer than to run it. */
    static struct detail {
        struct figures {
            uint64_t bytes, blocks, threads, is_pageable, is_running;
        } figures;
        char text[160];
    } details[REMEMBERED_DETAILS];
    const struct operation *operation = &operations.list[entry->operation];
    const struct figures figures = {operation->bytes, entry->blocks, entry->threads,
                                    operation->pageable, entry->operation == operations.running};
    struct detail *detail = &details[(figures.bytes + entry->code) % REMEMBERED_DETAILS];
    if (!*detail->text || memcmp(&detail->figures, &figures, sizeof figures) != 0) {
        detail->figures = figures;
        snprintf(detail->text, sizeof detail->text, "%s", describe_work(entry, operation));
    }
    event->what = entry->name ? entry->name : operation->what + strlen("the ");
    event->detail = detail->text;
}

static const char *describe_sectors(struct request_cost cost)
{
    const int bytes = cost.units * SECTOR_BYTES - cost.waste;
    const int best = (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
    return phrase_format("That moves %d sector%s of 32 bytes for the %d byte%s that it needs. %s",
                         cost.units, text_plural((uint64_t)cost.units), bytes,
                         text_plural((uint64_t)bytes),
                         cost.units == best ? "That is the best possible."
                                            : phrase_format("The best possible is %d.", best));
}

static const char *describe_turns(struct request_cost cost)
{
    return phrase_format("That takes %d turn%s, since a bank serves one word a turn. %s",
                         cost.units, text_plural((uint64_t)cost.units),
                         cost.waste == 0
                             ? "That is the best possible."
                             : phrase_format("The best possible is %d.", cost.units - cost.waste));
}

static const char *describe_array(const struct shown_request *shown)
{
    if (!shown->array)
        return shown->is_shared ? "shared memory" : "global memory";
    return strchr(shown->array, ' ') ? shown->array : phrase_format("\"%s\"", shown->array);
}

void labels_for_request(struct trace_event *event, const struct shown_request *shown)
{
    const struct request *request = &shown->costliest.request;
    const struct request_cost cost = shown->costliest.cost;
    const enum event_kind kind = shown->costliest.kind;
    const int lanes = __builtin_popcount(request->active);
    const bool loads = kind == EVENT_LOAD || kind == EVENT_SHARED_LOAD;
    const char *figures;
    if (kind == EVENT_ATOMIC) {
        const int places = lanes - cost.units;
        event->what = phrase_format("atomic, %d address%s", places, places == 1 ? "" : "es");
        figures = cost.units > 0 ? "Updates of one address happen one after another."
                                 : "No two of them share an address.";
    } else {
        event->what =
            phrase_format("%s, %d %s%s", loads ? "load" : "store", cost.units,
                          shown->is_shared ? "turn" : "sector", text_plural((uint64_t)cost.units));
        figures = (shown->is_shared ? describe_turns : describe_sectors)(cost);
    }
    event->detail =
        phrase_format("%s %s %s, with %d lane%s. %s", shown->warp,
                      kind == EVENT_ATOMIC ? "updates"
                      : loads              ? "loads from"
                                           : "stores to",
                      describe_array(shown), lanes, text_plural((uint64_t)lanes), figures);
    event->memory = shown->is_shared ? TRACE_BANKS : TRACE_SECTORS;
    event->touching = request->active;
    event->size = (uint32_t)request->size;
    event->addresses = request->addresses;
}
