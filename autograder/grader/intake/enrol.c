/* Brings an output folder up to date with a class's hand-ins. */
#include "enrol.h"

#include "grader/base/interrupts.h"
#include "grader/store/store.h"
#include "rosters.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define NOT_HANDED_IN "missing: on the roster, but handed nothing in"

struct enroller {
    const struct enrolment *enrolment;
    const char *lab;
    struct roster roster;
    struct arrivals arrivals;
    json_t *enrolled; /* Each student of this run. */
    json_t *owners;   /* For each entry of SUBMISSIONS, the students whose it is. */
    json_t *origins;  /* Each entry of SUBMISSIONS that this run has taken. */
};

static json_t *keys_of(const struct arrival *arrival)
{
    json_t *keys = arrival->person ? json_deep_copy(arrival->person->keys) : json_array();
    keys_add(keys, KEY_ID, arrival->student);
    if (!arrival->is_shared && !arrival->is_unplaced)
        keys_add(keys, platform_key_kind(arrival->platform), arrival->label.id);
    return keys;
}

static json_t *describe(const struct enroller *enroller, const struct arrival *arrival)
{
    const struct person *person = arrival->person;
    json_t *record = store_new_record(arrival->student, enroller->lab);
    member_set(record, "name", person && *person->name ? person->name : arrival->label.name);
    json_object_set_new(record, "keys", keys_of(arrival));
    json_object_set_new(record, "origin",
                        json_sprintf("%s:%s", platform_name(enroller->arrivals.platform),
                                     arrival->entries.items[0]));
    if (enroller->roster.count > 0 && !person)
        json_object_set_new(record, "off_roster", json_true());
    return record;
}

/* The same sources keep their results. */
static void save_arrival(const struct enroller *enroller, json_t *record, const json_t *old)
{
    const struct enrolment *enrolment = enroller->enrolment;
    const char *handin = member_text(record, "handin");
    const bool same = *handin && member_is(old, "handin", handin);
    if (same)
        store_copy_results(record, old);
    if (same && enrolment->force)
        json_object_del(record, "ran_for"); /* The results stay, until new ones come. */

    /* A record from before hand-ins had digests keeps its score until there is a new one. */
    if (*handin && json_object_get(old, "run") && !json_object_get(old, "handin"))
        store_copy_results(record, old);
    else if (!same)
        store_keep_earlier(enrolment->out, old);
    if (!json_equal(record, old))
        store_save(enrolment->out, record);
}

/* Whether the old record's work came under an entry that is now someone else's. */
static bool is_anothers(const struct enroller *enroller, const json_t *old)
{
    const char *colon = strchr(member_text(old, "origin"), ':');
    const json_t *owners = colon ? json_object_get(enroller->owners, colon + 1) : NULL;
    return owners && !json_object_get(owners, member_text(old, "student"));
}

/* Returns whether there is something to grade. */
static bool take_in(struct enroller *enroller, const struct arrival *arrival)
{
    json_t *old = store_read(enroller->enrolment->out, enroller->lab, arrival->student);
    json_t *record = describe(enroller, arrival);
    if (record_arrival(enroller->enrolment, &enroller->roster, record,
                       is_anothers(enroller, old) ? NULL : old, arrival))
        for (size_t i = 0; i < arrival->entries.count; i++)
            json_object_set_new(enroller->origins, arrival->entries.items[i], json_true());
    save_arrival(enroller, record, old);
    const bool is_runnable = json_object_get(record, "handin") != NULL;
    json_decref(record);
    json_decref(old);
    return is_runnable;
}

static json_t *owners_of_entries(const struct arrivals *arrivals)
{
    json_t *owners = json_object();
    for (const struct arrival *arrival = arrivals->items;
         arrival < arrivals->items + arrivals->count; arrival++) {
        for (size_t i = 0; i < arrival->entries.count; i++)
            json_object_set_new(json_ensure(owners, arrival->entries.items[i], json_object()),
                                arrival->student, json_true());
    }
    return owners;
}

/* Whether this run has given the record's hand-in to someone, who need not be its student. */
static bool is_taken_again(const struct enroller *enroller, const json_t *record)
{
    const char *colon = strchr(member_text(record, "origin"), ':');
    return colon && json_object_get(enroller->origins, colon + 1);
}

/* A later download may hold only the late hand-ins, so what is there already stays. */
static void take_in_absent(const struct enroller *enroller, const struct person *person)
{
    const char *out = enroller->enrolment->out;
    json_t *old = store_read(out, enroller->lab, person->id);
    const bool stays = old && !is_taken_again(enroller, old);
    json_t *record = stays ? json_deep_copy(old) : store_new_record(person->id, enroller->lab);
    if (!stays) {
        store_keep_earlier(out, old);
        member_set(record, "problem", NOT_HANDED_IN);
    }
    if (*person->name)
        member_set(record, "name", person->name);
    if (!json_object_get(record, "origin"))
        json_object_set(record, "keys", person->keys);
    json_object_del(record, "off_roster");
    record_follow_time(record, person);
    if (person->list == enroller->roster.given &&
        arrivals_is_anothers(member_text(record, "origin"), person->id, &enroller->roster))
        record_warn(record,
                    "the roster now gives this hand-in to someone else; grade its download again");
    if (!json_equal(record, old))
        store_save(out, record);
    json_decref(record);
    json_decref(old);
}

/* The id for a record that is nobody's, to free. Its own may be a platform's number, which the
 * roster has as someone's student number. */
static char *stranger_id(const struct roster *roster, const json_t *record)
{
    const char *origin = member_text(record, "origin");
    char *key = text_format("id:%s", member_text(record, "student"));
    const bool is_taken = keys_find_exactly(roster->index, key) != NOBODY_FOUND;
    free(key);
    return text_format("%.*s%s%s", is_taken ? (int)strcspn(origin, ":") : 0, origin,
                       is_taken ? "-" : "", member_text(record, "student"));
}

/* Moves a record to the roster's id for it, unless a hand-in is there already. */
static void follow_roster(const struct enroller *enroller, const json_t *old)
{
    const char *out = enroller->enrolment->out;
    const long found = rosters_find_owner(&enroller->roster, old);
    const struct person *person = found >= 0 ? &enroller->roster.people[found] : NULL;
    char *id = found == NOBODY_FOUND
                   ? stranger_id(&enroller->roster, old)
                   : text_format("%s", person ? person->id : member_text(old, "student"));
    json_t *record = json_deep_copy(old);
    const bool is_renamed = !member_is(old, "student", id);
    json_t *there = is_renamed ? store_read(out, enroller->lab, id) : NULL;
    const bool moves = is_renamed && (!there || member_is(there, "problem", NOT_HANDED_IN));
    if (moves)
        member_set(record, "student", id);
    if (found == NOBODY_FOUND)
        json_object_set_new(record, "off_roster", json_true());
    if (moves && !person)
        keys_drop_ids(json_object_get(record, "keys"));
    if (person && member_is(record, "student", person->id)) {
        json_object_set(record, "keys", person->keys);
        json_object_del(record, "off_roster");
    }
    if (!json_equal(record, old))
        store_save(out, record);
    if (moves)
        store_retire(out, old);
    json_decref(there);
    json_decref(record);
    free(id);
}

/* Hand-ins of earlier downloads keep their results under a roster that comes later. */
static void join_stored(const struct enroller *enroller)
{
    struct names students = store_students(enroller->enrolment->out, enroller->lab);
    for (size_t i = 0; i < students.count && !interrupted(); i++) {
        json_t *record = store_read(enroller->enrolment->out, enroller->lab, students.items[i]);
        if (json_object_get(record, "origin"))
            follow_roster(enroller, record);
        json_decref(record);
    }
    names_free(&students);
}

/* A hand-in that now goes under another id, and someone whose roster has been removed. */
static void retire_outdated(const struct enroller *enroller)
{
    const char *out = enroller->enrolment->out;
    struct names students = store_students(out, enroller->lab);
    for (size_t i = 0; i < students.count; i++) {
        if (json_object_get(enroller->enrolled, students.items[i]))
            continue;
        json_t *record = store_read(out, enroller->lab, students.items[i]);
        if (is_taken_again(enroller, record) ||
            (enroller->roster.count > 0 && member_is(record, "problem", NOT_HANDED_IN)))
            store_retire(out, record);
        json_decref(record);
    }
    names_free(&students);
}

/* Returns a flag for each arrival, for the caller to free. */
static bool *choose(const struct enroller *enroller)
{
    const struct names *only = enroller->enrolment->only;
    const struct arrivals *arrivals = &enroller->arrivals;
    bool *chosen = resize_array(NULL, arrivals->count, sizeof *chosen);
    json_t *index = json_object();
    for (size_t i = 0; i < arrivals->count; i++) {
        chosen[i] = only->count == 0;
        json_t *keys = keys_of(&arrivals->items[i]);
        keys_enter(index, keys, (long)i);
        json_decref(keys);
    }
    for (size_t i = 0; i < only->count; i++) {
        const long found = keys_find(index, KEY_ID, only->items[i]);
        if (found < 0)
            errx(2, "--student %s: %s in %s", only->items[i],
                 found == NOBODY_FOUND ? "there is no hand-in of theirs"
                                       : "that fits several hand-ins",
                 enroller->enrolment->submissions);
        chosen[found] = true;
    }
    json_decref(index);
    return chosen;
}

static void check_arrivals(const struct enroller *enroller)
{
    static const char *const remedies[PLATFORM_COUNT] = {
        [PLATFORM_FOLDERS] = "each should be named with an id from it, after any --prefix",
        [PLATFORM_CANVAS] = "give the Canvas gradebook, or add a column \"Canvas ID\"",
        [PLATFORM_MOODLE] = "give this assignment's grading worksheet",
        [PLATFORM_BLACKBOARD] = "it needs a column \"Username\"",
        [PLATFORM_AUTOLAB] = "it needs a column \"Email\""};
    const struct enrolment *enrolment = enroller->enrolment;
    const struct arrivals *arrivals = &enroller->arrivals;
    if (arrivals->count == 0)
        errx(2, "%s holds no hand-in%s", enrolment->submissions,
             enrolment->prefix ? " with that prefix" : "");
    if (arrivals->platform != PLATFORM_FOLDERS && !enrolment->from)
        warnx("reading this as a download from %s; if it is not, say so with --from",
              platform_name(arrivals->platform));
    bool any_known = enroller->roster.count == 0;
    for (size_t i = 0; i < arrivals->count; i++)
        any_known |= arrivals->items[i].person != NULL;
    if (!any_known)
        warnx("none of these hand-ins is on the roster; %s", remedies[arrivals->platform]);
}

struct names enrol(const struct enrolment *enrolment)
{
    struct enroller enroller = {
        .enrolment = enrolment,
        .lab = enrolment->manifest->lab,
        .roster = rosters_open(enrolment->out, enrolment->manifest->lab, enrolment->roster),
        .enrolled = json_object(),
        .origins = json_object()};
    enroller.arrivals =
        arrivals_sort(enrolment->listing, enrolment->from, enrolment->prefix, &enroller.roster);
    check_arrivals(&enroller);

    bool *chosen = choose(&enroller);
    enroller.owners = owners_of_entries(&enroller.arrivals);
    if (enrolment->roster) {
        rosters_save(enrolment->out, enroller.lab, &enroller.roster);
        join_stored(&enroller);
    }
    struct names runnable = {0};
    for (size_t i = 0; i < enroller.arrivals.count && !interrupted(); i++) {
        const struct arrival *arrival = &enroller.arrivals.items[i];
        json_object_set_new(enroller.enrolled, arrival->student, json_true());
        if (chosen[i] && take_in(&enroller, arrival))
            names_add(&runnable, "%s", arrival->student);
    }
    for (size_t i = 0; i < enroller.roster.count && !interrupted(); i++) {
        const struct person *person = &enroller.roster.people[i];
        if (!json_object_get(enroller.enrolled, person->id) && enrolment->only->count == 0)
            take_in_absent(&enroller, person);
        json_object_set_new(enroller.enrolled, person->id, json_true());
    }
    if (!interrupted())
        retire_outdated(&enroller);

    free(chosen);
    json_decref(enroller.owners);
    json_decref(enroller.origins);
    json_decref(enroller.enrolled);
    arrivals_free(&enroller.arrivals);
    roster_free(&enroller.roster);
    return runnable;
}
