/* Sorts the entries of SUBMISSIONS into hand-ins. */
#include "submissions.h"

#include <ctype.h>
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
    errx(2, "--from %s: give folders, canvas, moodle, blackboard or autolab", from);
}

/* The one whose form most entries have. Canvas's is loose enough to turn up by chance, so it is
 * tried last, and half must have it. */
static enum platform likely_platform(const struct listing *listing)
{
    enum platform best = PLATFORM_FOLDERS;
    size_t best_count = 0;
    for (enum platform platform = PLATFORM_COUNT - 1;
         platform > PLATFORM_FOLDERS && best_count < listing->count; platform--) {
        size_t fitting = 0;
        for (size_t i = 0; i < listing->count; i++) {
            struct label label;
            fitting += platform_read(platform, listing->items[i].top, listing->items[i].is_folder,
                                     &(struct roster){0}, &label);
            label_free(&label);
        }
        if (fitting > best_count &&
            (platform != PLATFORM_CANVAS || 2 * fitting >= listing->count)) {
            best = platform;
            best_count = fitting;
        }
    }
    return best;
}

static void free_submission(struct submission *submission)
{
    if (submission->earlier)
        free_submission(submission->earlier);
    free(submission->earlier);
    for (size_t i = 0; i < submission->count; i++)
        free(submission->parts[i].name);
    free(submission->parts);
    free(submission->student);
    names_free(&submission->entries);
    label_free(&submission->label);
    text_free(&submission->problem);
}

static void read_receipt(const struct part *part, struct label *label)
{
    AUTO_TEXT receipt = {0};
    char block[RECEIPT_BYTES];
    if (part->path) {
        io_read_regular(&receipt, part->path, 1 << 20);
    } else if (part->range.size > 0) {
        const size_t wanted =
            part->range.size < RECEIPT_BYTES ? (size_t)part->range.size : RECEIPT_BYTES;
        const ssize_t length = pread(part->range.file, block, wanted, part->range.start);
        text_add_bytes(&receipt, block, length > 0 ? (size_t)length : 0);
    }
    AUTO_TEXT printable = {0};
    text_add_printable(&printable, text_string(&receipt), receipt.length);
    platform_read_receipt(text_string(&printable), label);
}

static void set_attempt(struct submission *submission, const struct label *label)
{
    submission->label.stamp = text_format("%s", label->stamp);
    submission->label.attempt = text_format("%s", label->attempt);
}

/* The label's place in the chain of attempts, which goes from the latest back. */
static struct submission *find_attempt(struct submission *submission, const struct label *label)
{
    const int order = strcmp(label->attempt, submission->label.attempt);
    if (order == 0)
        return submission;
    if (order < 0 && submission->earlier)
        return find_attempt(submission->earlier, label);
    struct submission *earlier = resize_array(NULL, 1, sizeof *earlier);
    *earlier = (struct submission){0};
    if (order > 0) {
        *earlier = (struct submission){
            .label = {.stamp = submission->label.stamp, .attempt = submission->label.attempt},
            .parts = submission->parts,
            .count = submission->count,
            .earlier = submission->earlier};
        submission->parts = NULL;
        submission->count = 0;
    }
    submission->earlier = earlier;
    set_attempt(order > 0 ? submission : earlier, label);
    return order > 0 ? submission : earlier;
}

/* Canvas gives only the latest attempt, and numbers each file. */
static void add_entry(struct submission *submission, const struct listed *item,
                      const struct label *label)
{
    const struct names *entries = &submission->entries;
    if (entries->count == 0 || strcmp(entries->items[entries->count - 1], item->top) != 0)
        names_add(&submission->entries, "%s", item->top);
    if (label->receipt)
        read_receipt(&item->part, &submission->label);
    submission->label.late |= label->late;
    if (submission->platform != PLATFORM_CANVAS) {
        submission = find_attempt(submission, label);
    } else if (strcmp(label->attempt, submission->label.attempt) > 0) {
        free(submission->label.stamp);
        free(submission->label.attempt);
        set_attempt(submission, label);
    }
    if (label->receipt)
        return;
    struct part part = item->part;
    part.name =
        text_format("%s%s%s", label->file, *label->file && *part.name ? "/" : "", part.name);
    submission->parts = resize_array(submission->parts, submission->count + 1, sizeof part);
    submission->parts[submission->count++] = part;
}

/* A Moodle team's entry has the team's number where a student's has theirs, so only the name can
 * tell. It is a hand-in of each member. */
static void assign_entry(struct submissions *submissions, json_t *owners, const struct listed *item,
                         const char *top, const struct roster *roster)
{
    struct label label;
    const bool fits = platform_read(submissions->platform, top, item->is_folder, roster, &label);
    const enum platform platform = fits ? submissions->platform : PLATFORM_FOLDERS;
    if (!fits)
        platform_read(platform, top, item->is_folder, roster, &label);

    bool is_ambiguous = false;
    json_auto_t *members =
        platform == PLATFORM_MOODLE ? roster_team(roster, label.name, &is_ambiguous) : NULL;
    const json_t *team = json_array_size(members) > 0 ? members : NULL;
    for (size_t member = 0; member < (team ? json_array_size(team) : 1); member++) {
        AUTO_FREE char *owner =
            text_format("%d %d %zu %s", platform, team != NULL, member, label.owner);
        const json_t *known = json_object_get(owners, owner);
        const size_t place = known ? (size_t)json_integer_value(known) : submissions->count;
        if (place >= submissions->count) {
            json_object_set_new(owners, owner, json_integer((json_int_t)place));
            submissions->items =
                grow_array(submissions->items, submissions->count, sizeof *submissions->items);
            struct submission *fresh = &submissions->items[submissions->count++];
            *fresh = (struct submission){.platform = platform, .is_shared = team != NULL};
            if (is_ambiguous)
                text_printf(&fresh->problem,
                            "ambiguous: %s fits several teams; give this section's worksheet, or "
                            "rename one team there and in the download",
                            top);
            if (team)
                fresh->person = &roster->people[json_integer_value(json_array_get(team, member))];
            platform_read(platform, top, item->is_folder, roster, &fresh->label);
        }
        add_entry(&submissions->items[place], item, &label);
    }
    label_free(&label);
}

static size_t title_length(const struct label *label)
{
    return strlen(label->owner) - strlen(label->id);
}

/* Blackboard's entries share a title. So where someone off the roster is x_smith, the title that
 * the others have shows that the username is not the roster's smith. */
static void settle_usernames(struct submissions *submissions, const struct roster *roster)
{
    struct label *title = NULL;
    for (int settling = 0; settling <= 1; settling++) {
        for (struct submission *submission = submissions->items;
             submission < submissions->items + submissions->count; submission++) {
            struct label *label = &submission->label;
            if (submission->platform != PLATFORM_BLACKBOARD || title_length(label) == 0 ||
                (!label->is_certain && keys_find(roster->index, KEY_OTHER, label->id) < 0))
                continue;
            if (!settling && (!title || title_length(label) < title_length(title)))
                title = label;
            if (settling && title && !label->is_certain &&
                title_length(label) > title_length(title) &&
                strncmp(label->owner, title->owner, title_length(title)) == 0) {
                free(label->id);
                label->id = text_format("%s", label->owner + title_length(title));
            }
        }
    }
}

/* A Moodle entry that is no team's, and may not be a participant's, is nobody's. */
static bool is_unplaced(const struct submission *submission, const struct roster *roster,
                        long found)
{
    if (submission->platform != PLATFORM_MOODLE || submission->is_shared)
        return false;
    return found >= 0
               ? !roster_is_participant(roster, &roster->people[found], submission->label.name)
               : json_object_size(roster->teams) > 0;
}

/* A platform's number for someone off the roster may by chance be the student number of someone
 * else. */
static void identify(struct submission *submission, enum platform platform,
                     const struct roster *roster)
{
    const char *id = submission->label.id;
    const long found = keys_find(roster->index, platform_key_kind(submission->platform), id);
    if (is_unplaced(submission, roster, found)) {
        text_printf(&submission->problem,
                    "ambiguous: the roster has no team \"%s\", nor a participant %s of that name; "
                    "give this assignment's worksheet, with its teams",
                    submission->label.name, id);
        submission->student = text_format("%s-%s", platform_name(platform), id);
        submission->is_unplaced = true;
        return;
    }
    if (submission->is_shared || found >= 0) {
        submission->person = submission->is_shared ? submission->person : &roster->people[found];
        submission->student = text_format("%s", submission->person->id);
        return;
    }
    if (found == SEVERAL_FOUND)
        text_printf(&submission->problem, "ambiguous: %s fits several people on the roster", id);
    const long namesake = keys_find(roster->index, KEY_ID, id);
    if (namesake >= 0 && strcmp(roster->people[namesake].id, id) == 0)
        submission->student = text_format("%s-%s", platform_name(platform), id);
    else
        submission->student = text_format("%s", id);
}

/* Two hand-ins that turn out to be one student's are both put to the TA. */
static void merge_duplicates(struct submissions *submissions)
{
    json_auto_t *seen = json_object();
    size_t kept = 0;
    for (size_t i = 0; i < submissions->count; i++) {
        struct submission *submission = &submissions->items[i];
        const json_t *first = json_object_get(seen, submission->student);
        if (!first) {
            json_object_set_new(seen, submission->student, json_integer((json_int_t)kept));
            submissions->items[kept++] = *submission;
            continue;
        }
        struct submission *other = &submissions->items[json_integer_value(first)];
        if (other->problem.length == 0)
            text_printf(&other->problem, "ambiguous: %s and %s are both this student's; remove one",
                        other->entries.items[0], submission->entries.items[0]);
        names_add_all(&other->entries, submission->entries.items);
        free_submission(submission);
    }
    submissions->count = kept;
}

/* NULL if the name lacks it. "lab1" is no prefix of lab10-s001, and takes the - after it along. */
static const char *after_prefix(const char *name, const char *prefix)
{
    if (!text_starts_with(name, prefix))
        return NULL;
    const char *rest = name + strlen(prefix);
    if (*prefix && !ispunct((unsigned char)rest[-1]) && rest[-1] != ' ') {
        if (*rest != '-' && *rest != '_')
            return NULL;
        rest++;
    }
    return *rest ? rest : NULL;
}

struct submissions submissions_group(const struct listing *listing, const char *from,
                                     const char *prefix, const struct roster *roster)
{
    struct submissions submissions = {.platform = from     ? named_platform(from)
                                                  : prefix ? PLATFORM_FOLDERS
                                                           : likely_platform(listing)};
    json_auto_t *owners = json_object();
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed *item = &listing->items[i];
        const char *top = after_prefix(item->top, prefix ? prefix : "");
        if (top)
            assign_entry(&submissions, owners, item, top, roster);
        else if (i == 0 || strcmp(item->top, item[-1].top) != 0)
            warnx("left out %s, which lacks the prefix", item->top);
    }
    settle_usernames(&submissions, roster);
    for (size_t i = 0; i < submissions.count; i++)
        identify(&submissions.items[i], submissions.platform, roster);
    merge_duplicates(&submissions);
    return submissions;
}

bool submissions_is_reassigned(const char *origin, const char *student, const struct roster *roster)
{
    const char *colon = strchr(origin, ':');
    enum platform platform = PLATFORM_COUNT - 1;
    while (platform > PLATFORM_FOLDERS && !text_starts_with(origin, platform_name(platform)))
        platform--;
    if (!colon)
        return false;
    struct submissions submissions = {.platform = platform};
    json_auto_t *owners = json_object();
    const struct listed item = {.top = (char *)colon + 1, .part.name = ""};
    assign_entry(&submissions, owners, &item, item.top, roster);
    bool is_theirs = false;
    bool is_placed = false;
    for (struct submission *submission = submissions.items;
         submission < submissions.items + submissions.count; submission++) {
        identify(submission, platform, roster);
        is_theirs |= strcmp(submission->student, student) == 0;
        is_placed |= submission->person != NULL;
    }
    submissions_free(&submissions);
    return is_placed && !is_theirs;
}

void submissions_free(struct submissions *submissions)
{
    for (size_t i = 0; i < submissions->count; i++)
        free_submission(&submissions->items[i]);
    free(submissions->items);
}
