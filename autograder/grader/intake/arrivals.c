/* Sorts the entries of SUBMISSIONS into hand-ins. */
#include "arrivals.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    RECEIPT_BYTES = 4096
};

static enum platform named_platform(const char *from)
{
    for (enum platform platform = 0; platform < PLATFORM_COUNT; platform++)
        if (strcasecmp(from, platform_name(platform)) == 0)
            return platform;
    errx(2, "--from %s: give folders, canvas, moodle or blackboard", from);
}

/* The platform whose form most entries have. Canvas's is the loosest, so it is tried last. */
static enum platform likely_platform(const struct listing *listing)
{
    for (enum platform platform = PLATFORM_COUNT - 1; platform > PLATFORM_FOLDERS; platform--) {
        size_t fitting = 0;
        for (size_t i = 0; i < listing->count; i++) {
            struct label label;
            fitting += platform_read(platform, listing->items[i].top, listing->items[i].is_folder,
                                     &(struct roster){0}, &label);
            label_free(&label);
        }
        if (2 * fitting > listing->count)
            return platform;
    }
    return PLATFORM_FOLDERS;
}

static void drop_parts(struct arrival *arrival)
{
    for (size_t i = 0; i < arrival->count; i++)
        free(arrival->parts[i].name);
    arrival->count = 0;
}

static void read_receipt(const struct part *part, struct label *label)
{
    struct text receipt = {0};
    char block[RECEIPT_BYTES];
    if (part->path) {
        files_read_plain(&receipt, part->path, 1 << 20);
    } else if (part->blob.size > 0) {
        const size_t wanted =
            part->blob.size < RECEIPT_BYTES ? (size_t)part->blob.size : RECEIPT_BYTES;
        const ssize_t length = pread(part->blob.file, block, wanted, part->blob.start);
        text_add_bytes(&receipt, block, length > 0 ? (size_t)length : 0);
    }
    struct text printable = {0};
    text_add_printable(&printable, text_string(&receipt), receipt.length);
    platform_read_receipt(text_string(&printable), label);
    text_free(&printable);
    text_free(&receipt);
}

/* Only the latest attempt counts. */
static void add_entry(struct arrival *arrival, const struct listed *item, const struct label *label)
{
    if (label->receipt)
        read_receipt(&item->part, &arrival->label);
    const int order = strcmp(label->stamp, arrival->label.stamp);
    arrival->earlier_attempts |= order != 0;
    arrival->label.late |= label->late;
    if (order > 0) {
        drop_parts(arrival);
        free(arrival->label.stamp);
        arrival->label.stamp = text_format("%s", label->stamp);
    }
    if (order < 0 || label->receipt)
        return;
    struct part part = item->part;
    part.name =
        text_format("%s%s%s", label->file, *label->file && *part.name ? "/" : "", part.name);
    arrival->parts = resize_array(arrival->parts, arrival->count + 1, sizeof part);
    arrival->parts[arrival->count++] = part;
}

static void sort_entry(struct arrivals *arrivals, json_t *owners, const struct listed *item,
                       const char *top, const struct roster *roster)
{
    struct label label;
    const bool fits = platform_read(arrivals->platform, top, item->is_folder, roster, &label);
    const enum platform platform = fits ? arrivals->platform : PLATFORM_FOLDERS;
    if (!fits)
        platform_read(platform, top, item->is_folder, roster, &label);

    char *owner = text_format("%d%s", platform, label.owner);
    if (!json_object_get(owners, owner)) {
        json_object_set_new(owners, owner, json_integer((json_int_t)arrivals->count));
        struct arrival *fresh = &arrivals->items[arrivals->count++];
        *fresh = (struct arrival){.is_stray = !fits};
        platform_read(platform, top, item->is_folder, roster, &fresh->label);
    }
    add_entry(&arrivals->items[json_integer_value(json_object_get(owners, owner))], item, &label);
    free(owner);
    label_free(&label);
}

/* Two hand-ins that turn out to be one student's are both put to the TA. */
static void identify(struct arrivals *arrivals, const struct roster *roster)
{
    json_t *seen = json_object();
    size_t kept = 0;
    for (size_t i = 0; i < arrivals->count; i++) {
        struct arrival *arrival = &arrivals->items[i];
        const long found = keys_find(
            roster->index, arrival->is_stray ? KEY_OTHER : platform_key_kind(arrivals->platform),
            arrival->label.id);
        arrival->person = found >= 0 ? &roster->people[found] : NULL;
        const char *student = arrival->person ? arrival->person->id : arrival->label.id;
        const json_t *first = json_object_get(seen, student);
        if (found == SEVERAL_FOUND)
            text_printf(&arrival->problem, "ambiguous: %s fits several people on the roster",
                        student);
        if (!first) {
            arrival->student = text_format("%s", student);
            json_object_set_new(seen, student, json_integer((json_int_t)kept));
            arrivals->items[kept++] = *arrival;
            continue;
        }
        struct arrival *other = &arrivals->items[json_integer_value(first)];
        if (other->problem.length == 0)
            text_printf(&other->problem, "ambiguous: %s and %s are both this student's; remove one",
                        other->label.owner, arrival->label.owner);
        drop_parts(arrival);
        free(arrival->parts);
        label_free(&arrival->label);
        text_free(&arrival->problem);
    }
    arrivals->count = kept;
    json_decref(seen);
}

struct arrivals arrivals_sort(const struct listing *listing, const char *from, const char *prefix,
                              const struct roster *roster)
{
    struct arrivals arrivals = {from     ? named_platform(from)
                                : prefix ? PLATFORM_FOLDERS
                                         : likely_platform(listing),
                                resize_array(NULL, listing->count, sizeof(struct arrival)), 0};
    json_t *owners = json_object();
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed *item = &listing->items[i];
        const char *top = item->top;
        if (prefix && text_starts_with(top, prefix) &&
            strchr("-_", top[strlen(prefix)] ? top[strlen(prefix)] : '.') &&
            top[strlen(prefix) + 1])
            top += strlen(prefix) + 1;
        else if (prefix && text_starts_with(top, prefix) &&
                 strchr("-_", prefix[strlen(prefix) - 1]) && top[strlen(prefix)])
            top += strlen(prefix);
        if (!prefix || top != item->top)
            sort_entry(&arrivals, owners, item, top, roster);
        else if (i == 0 || strcmp(top, item[-1].top) != 0)
            warnx("left out %s, which lacks the prefix", top);
    }
    json_decref(owners);
    identify(&arrivals, roster);
    return arrivals;
}

void arrivals_free(struct arrivals *arrivals)
{
    for (size_t i = 0; i < arrivals->count; i++) {
        struct arrival *arrival = &arrivals->items[i];
        drop_parts(arrival);
        free(arrival->parts);
        free(arrival->student);
        label_free(&arrival->label);
        text_free(&arrival->problem);
    }
    free(arrivals->items);
}
