/* Brings an output folder up to date with a class's hand-ins. */
#include "import.h"

#include "grader/input/encoding.h"
#include "grader/store/store.h"
#include "lib/interrupts.h"
#include "roster_history.h"
#include "teams.h"

#include <err.h>
#include <string.h>

#define NOT_HANDED_IN "missing: on the roster, but handed nothing in"

struct importer {
    const struct import_request *request;
    const char *lab;
    struct roster roster;
    struct submissions submissions;
    json_t *imported; /* Each student of this run. */
    json_t *owners;   /* For each entry of SUBMISSIONS, the students whose it is. */
    json_t *origins;  /* Each entry of SUBMISSIONS that this run has taken. */
};

static json_t *keys_of(const struct submission *submission)
{
    json_t *keys = submission->person ? json_deep_copy(submission->person->keys) : json_array();
    keys_add(keys, KEY_ID, submission->student);
    if (!submission->is_shared && !submission->is_unplaced)
        keys_add(keys, platform_key_kind(submission->platform), submission->label.id);
    return keys;
}

static json_t *describe(const struct importer *importer, const struct submission *submission)
{
    const struct person *person = submission->person;
    json_t *record = store_new_record(submission->student, importer->lab);
    json_set_text(record, "name", person && *person->name ? person->name : submission->label.name);
    if (person)
        json_set_text(record, "section", person->section);
    if (person && (submission->is_shared || roster_has_team(person, importer->request->teams)))
        json_set_text(record, "team",
                      (submission->first_member ? submission->first_member : person)->team);
    if (submission->author)
        json_set_text(record, "handed_in_by", submission->author->id);
    json_object_set_new(record, "keys", keys_of(submission));
    json_object_set_new(record, "origin",
                        json_sprintf("%s:%s", platform_name(importer->submissions.platform),
                                     submission->entries.items[0]));
    if (importer->roster.count > 0 && !person)
        json_object_set_new(record, "off_roster", json_true());
    return record;
}

/* The same sources keep their results. */
static void save_submission(const struct importer *importer, json_t *record, const json_t *old)
{
    const struct import_request *request = importer->request;
    const char *digest = json_get_text(record, "handin");
    const bool same = *digest && json_text_is(old, "handin", digest);
    if (same)
        store_copy_results(record, old);
    if (same && request->force)
        json_object_del(record, "ran_for"); /* The results stay, until new ones come. */

    /* A record from before hand-ins had digests keeps its score until there is a new one. */
    if (*digest && json_object_get(old, "run") && !json_object_get(old, "handin"))
        store_copy_results(record, old);
    else if (!same)
        store_keep_earlier(request->out, old);
    if (!json_equal(record, old))
        store_save(request->out, record);
}

/* Whether the old record's work came under an entry that is now someone else's. */
static bool is_reassigned(const struct importer *importer, const json_t *old)
{
    const char *colon = strchr(json_get_text(old, "origin"), ':');
    const json_t *owners = colon ? json_object_get(importer->owners, colon + 1) : NULL;
    return owners && !json_object_get(owners, json_get_text(old, "student"));
}

/* Returns whether there is something to grade. */
static bool import_one(struct importer *importer, const struct submission *submission)
{
    json_auto_t *old = store_read(importer->request->out, importer->lab, submission->student);
    json_auto_t *record = describe(importer, submission);
    if (record_submission(importer->request, &importer->roster, record,
                          is_reassigned(importer, old) ? NULL : old, submission))
        for (size_t i = 0; i < submission->entries.count; i++)
            json_object_set_new(importer->origins, submission->entries.items[i], json_true());
    save_submission(importer, record, old);
    return json_object_get(record, "handin") != NULL;
}

static json_t *owners_of_entries(const struct submissions *submissions)
{
    json_t *owners = json_object();
    for (const struct submission *submission = submissions->items;
         submission < submissions->items + submissions->count; submission++) {
        for (size_t i = 0; i < submission->entries.count; i++)
            json_object_set_new(json_ensure(owners, submission->entries.items[i], json_object()),
                                submission->student, json_true());
    }
    return owners;
}

/* Whether this run has given the record's hand-in to someone, who need not be its student. */
static bool is_taken_again(const struct importer *importer, const json_t *record)
{
    const char *colon = strchr(json_get_text(record, "origin"), ':');
    return colon && json_object_get(importer->origins, colon + 1);
}

/* The teammate who made the record's hand-in, while they still are one; or else its own student. */
static const struct person *author_of(const struct importer *importer, const json_t *record,
                                      const struct person *person)
{
    const struct roster *roster = &importer->roster;
    const long found = keys_find(roster->index, KEY_ID, json_get_text(record, "handed_in_by"));
    return found >= 0 && roster_has_team(person, importer->request->teams) &&
                   encoding_same_words(roster->people[found].team, person->team)
               ? &roster->people[found]
               : person;
}

/* A later download may hold only the late hand-ins, so what is there already stays. */
static void import_absent(const struct importer *importer, const struct person *person)
{
    const char *out = importer->request->out;
    json_auto_t *old = store_read(out, importer->lab, person->id);
    const bool stays = old && !is_taken_again(importer, old);
    json_auto_t *record = stays ? json_deep_copy(old) : store_new_record(person->id, importer->lab);
    if (!stays) {
        store_keep_earlier(out, old);
        json_set_text(record, "problem", NOT_HANDED_IN);
    }
    if (*person->name)
        json_set_text(record, "name", person->name);
    if (!json_object_get(record, "origin"))
        json_object_set(record, "keys", person->keys);
    json_object_del(record, "off_roster");
    json_set_text(record, "section", person->section);
    const bool has_team = roster_has_team(person, importer->request->teams);
    if (!json_object_get(record, "origin"))
        json_set_text(record, "team", has_team ? person->team : "");
    const struct person *author = author_of(importer, record, person);
    record_follow_time(record, author);
    const bool has_moved = importer->request->teams && json_object_get(record, "team") &&
                           !encoding_same_words(json_get_text(record, "team"), person->team);
    if (person->list == importer->roster.given &&
        ((has_moved && json_object_get(record, "origin")) ||
         submissions_is_reassigned(json_get_text(record, "origin"), author->id, &importer->roster)))
        record_warn(record,
                    "the roster now gives this hand-in to someone else; grade its download again");
    if (!json_equal(record, old))
        store_save(out, record);
}

/* The id for a record that is nobody's, to free. Its own may be a platform's number, which the
 * roster has as someone's student number. */
static char *off_roster_id(const struct roster *roster, const json_t *record)
{
    const char *origin = json_get_text(record, "origin");
    AUTO_FREE char *key = text_format("id:%s", json_get_text(record, "student"));
    const bool is_taken = keys_find_exactly(roster->index, key) != NOBODY_FOUND;
    return text_format("%.*s%s%s", is_taken ? (int)strcspn(origin, ":") : 0, origin,
                       is_taken ? "-" : "", json_get_text(record, "student"));
}

/* Moves a record to the roster's id for it, unless a hand-in is there already. */
static void follow_roster(const struct importer *importer, const json_t *old)
{
    const char *out = importer->request->out;
    const long found = roster_history_find_owner(&importer->roster, old);
    const struct person *person = found >= 0 ? &importer->roster.people[found] : NULL;
    AUTO_FREE char *id =
        found == NOBODY_FOUND
            ? off_roster_id(&importer->roster, old)
            : text_format("%s", person ? person->id : json_get_text(old, "student"));
    json_auto_t *record = json_deep_copy(old);
    const bool is_renamed = !json_text_is(old, "student", id);
    json_auto_t *there = is_renamed ? store_read(out, importer->lab, id) : NULL;
    const bool moves = is_renamed && (!there || json_text_is(there, "problem", NOT_HANDED_IN));
    if (moves)
        json_set_text(record, "student", id);
    if (found == NOBODY_FOUND)
        json_object_set_new(record, "off_roster", json_true());
    if (moves && !person)
        keys_drop_ids(json_object_get(record, "keys"));
    if (person && json_text_is(record, "student", person->id)) {
        json_object_set(record, "keys", person->keys);
        json_object_del(record, "off_roster");
    }
    if (!json_equal(record, old))
        store_save(out, record);
    if (moves)
        store_retire(out, old);
}

/* Hand-ins of earlier downloads keep their results under a roster that comes later. */
static void join_stored(const struct importer *importer)
{
    AUTO_NAMES students = store_students(importer->request->out, importer->lab);
    for (size_t i = 0; i < students.count && !interrupted(); i++) {
        json_auto_t *record = store_read(importer->request->out, importer->lab, students.items[i]);
        if (json_object_get(record, "origin"))
            follow_roster(importer, record);
    }
}

/* A hand-in that now goes under another id, and someone whose roster has been removed. */
static void retire_outdated(const struct importer *importer)
{
    const char *out = importer->request->out;
    AUTO_NAMES students = store_students(out, importer->lab);
    for (size_t i = 0; i < students.count; i++) {
        if (json_object_get(importer->imported, students.items[i]))
            continue;
        json_auto_t *record = store_read(out, importer->lab, students.items[i]);
        if (is_taken_again(importer, record) ||
            (importer->roster.count > 0 && json_text_is(record, "problem", NOT_HANDED_IN)))
            store_retire(out, record);
    }
}

/* Returns a flag for each submission, for the caller to free. */
static bool *choose(const struct importer *importer)
{
    const struct names *only = importer->request->only;
    const struct submissions *submissions = &importer->submissions;
    bool *chosen = resize_array(NULL, submissions->count, sizeof *chosen);
    json_auto_t *index = json_object();
    for (size_t i = 0; i < submissions->count; i++) {
        chosen[i] = only->count == 0;
        json_auto_t *keys = keys_of(&submissions->items[i]);
        keys_enter(index, keys, (long)i);
    }
    for (size_t i = 0; i < only->count; i++) {
        const long found = keys_find(index, KEY_ID, only->items[i]);
        if (found < 0)
            errx(2, "--student %s: %s in %s", only->items[i],
                 found == NOBODY_FOUND ? "there is no hand-in of theirs"
                                       : "that fits several hand-ins",
                 importer->request->submissions);
        chosen[found] = true;
        const struct person *team = submissions->items[found].first_member;
        for (size_t other = 0; team && other < submissions->count; other++)
            chosen[other] |= submissions->items[other].first_member == team;
    }
    return chosen;
}

static void check_submissions(const struct importer *importer)
{
    static const char *const remedies[PLATFORM_COUNT] = {
        [PLATFORM_FOLDERS] = "each should be named with an id from it, after any --prefix",
        [PLATFORM_CANVAS] = "give the Canvas gradebook, or add a column \"Canvas ID\"",
        [PLATFORM_MOODLE] = "give this assignment's grading worksheet",
        [PLATFORM_BLACKBOARD] = "it needs a column \"Username\"",
        [PLATFORM_AUTOLAB] = "it needs a column \"Email\""};
    const struct import_request *request = importer->request;
    const struct submissions *submissions = &importer->submissions;
    if (submissions->count == 0)
        errx(2, "%s holds no hand-in%s", request->submissions,
             request->prefix ? " with that prefix" : "");
    if (submissions->platform != PLATFORM_FOLDERS && !request->from)
        warnx("reading this as a download from %s; if it is not, say so with --from",
              platform_name(submissions->platform));
    bool any_known = importer->roster.count == 0;
    for (size_t i = 0; i < submissions->count; i++)
        any_known |= submissions->items[i].person != NULL;
    if (!any_known)
        warnx("none of these hand-ins is on the roster; %s", remedies[submissions->platform]);
}

struct names import_submissions(const struct import_request *request)
{
    struct importer importer = {.request = request,
                                .lab = request->manifest->lab,
                                .roster = roster_history_open(request->out, request->manifest->lab,
                                                              request->roster, request->teams),
                                .imported = json_object(),
                                .origins = json_object()};
    struct submissions made =
        submissions_group(request->listing, request->from, request->prefix, &importer.roster);
    importer.submissions = teams_share(&made, &importer.roster, request);
    check_submissions(&importer);

    AUTO_FREE bool *chosen = choose(&importer);
    importer.owners = owners_of_entries(&importer.submissions);
    if (request->roster) {
        roster_history_save(request->out, importer.lab, &importer.roster);
        join_stored(&importer);
    }
    struct names runnable = {0};
    for (size_t i = 0; i < importer.submissions.count && !interrupted(); i++) {
        const struct submission *submission = &importer.submissions.items[i];
        json_object_set_new(importer.imported, submission->student, json_true());
        if (chosen[i] && import_one(&importer, submission))
            names_add(&runnable, "%s", submission->student);
    }
    for (size_t i = 0; i < importer.roster.count && !interrupted(); i++) {
        const struct person *person = &importer.roster.people[i];
        if (!json_object_get(importer.imported, person->id) && request->only->count == 0)
            import_absent(&importer, person);
        json_object_set_new(importer.imported, person->id, json_true());
    }
    if (!interrupted())
        retire_outdated(&importer);

    json_decref(importer.owners);
    json_decref(importer.origins);
    json_decref(importer.imported);
    teams_free(&importer.submissions);
    submissions_free(&made);
    roster_free(&importer.roster);
    return runnable;
}
