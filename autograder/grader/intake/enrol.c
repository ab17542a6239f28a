/* Brings an output folder up to date with a class's hand-ins. */
#include "enrol.h"

#include "grader/base/digest.h"
#include "grader/base/interrupts.h"
#include "grader/marks/store.h"
#include "intake.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NOT_HANDED_IN "missing: on the roster, but handed nothing in"

struct enroller {
    const struct enrolment *enrolment;
    const char *lab;
    struct roster roster;
    struct arrivals arrivals;
    json_t *enrolled; /* Each student of this run. */
    json_t *origins;  /* Each entry of SUBMISSIONS that this run has taken. */
};

static char *digest_files(const struct intake *intake, bool only_sources)
{
    struct digest digest = digest_start();
    for (size_t i = 0; i < intake->count; i++)
        if (intake->taken[i].is_source || !only_sources)
            digest_add(&digest, intake->taken[i].name, &intake->taken[i].contents);
    return digest_text(digest);
}

/* A folder is named for its contents, so an earlier hand-in is never overwritten. */
static void keep_files(const struct enroller *enroller, json_t *record, const struct intake *intake)
{
    char *name = files_name_for(member_text(record, "student"));
    char *whole = digest_files(intake, false);
    char *folder = text_format("handins/%s/%s/%.12s", enroller->lab, name, whole);
    for (size_t i = 0; i < intake->count; i++) {
        char *path =
            text_format("%s/%s/%s", enroller->enrolment->out, folder, intake->taken[i].name);
        struct text kept = {0};
        const struct text *contents = &intake->taken[i].contents;
        if (!text_add_file(&kept, path) || kept.length != contents->length ||
            memcmp(text_string(&kept), text_string(contents), kept.length) != 0)
            files_write(path, contents);
        text_free(&kept);
        free(path);
    }
    char *sources = digest_files(intake, true);
    member_set(record, "folder", folder);
    member_set(record, "handin", sources);
    free(sources);
    free(folder);
    free(whole);
    free(name);
}

static json_t *keys_of(const struct enroller *enroller, const struct arrival *arrival)
{
    json_t *keys = arrival->person ? json_deep_copy(arrival->person->keys) : json_array();
    keys_add(keys, KEY_ID, arrival->student);
    if (!arrival->is_shared)
        keys_add(keys,
                 arrival->is_stray ? KEY_OTHER : platform_key_kind(enroller->arrivals.platform),
                 arrival->label.id);
    return keys;
}

static json_t *describe(const struct enroller *enroller, const struct arrival *arrival)
{
    const struct person *person = arrival->person;
    json_t *record = store_new_record(arrival->student, enroller->lab);
    member_set(record, "name", person && *person->name ? person->name : arrival->label.name);
    json_object_set_new(record, "keys", keys_of(enroller, arrival));
    json_object_set_new(record, "origin",
                        json_sprintf("%s:%s", platform_name(enroller->arrivals.platform),
                                     arrival->entries.items[0]));
    if (enroller->roster.count > 0 && !person)
        json_object_set_new(record, "off_roster", json_true());
    member_set(record, "handed_in",
               *arrival->label.stamp || !person ? arrival->label.stamp : person->handed_in);
    if (arrival->label.late)
        json_object_set_new(record, "flagged_late", json_true());

    struct intake intake = intake_take(enroller->enrolment->plan, arrival->parts, arrival->count);
    if (arrival->earlier_attempts)
        names_add(&intake.notes, "the latest of several attempts was taken");
    if (arrival->is_shared)
        names_add(&intake.notes, "this is the hand-in of %s", arrival->label.name);
    json_object_set_new(record, "files", member_strings(&intake.sources));
    json_object_set_new(record, "notes", member_strings(&intake.notes));
    const struct text *problem = arrival->problem.length > 0 ? &arrival->problem : &intake.problem;
    member_set(record, "problem", problem->length > 0 ? problem->bytes : NOT_RUN_YET);
    if (problem->length == 0)
        keep_files(enroller, record, &intake);
    intake_free(&intake);
    return record;
}

/* The same sources keep their results. */
static void take_in(const struct enroller *enroller, json_t *record)
{
    const struct enrolment *enrolment = enroller->enrolment;
    json_t *old = store_read(enrolment->out, enroller->lab, member_text(record, "student"));
    const char *handin = member_text(record, "handin");
    const bool same = *handin && member_is(old, "handin", handin);
    if (same)
        store_copy_results(record, old);
    if (same && enrolment->force)
        plan_forget_results(record);

    /* A record from before hand-ins had digests keeps its score until there is a new one. */
    if (*handin && json_object_get(old, "run") && !json_object_get(old, "handin"))
        store_copy_results(record, old);
    else if (!same)
        store_keep_earlier(enrolment->out, old);
    if (!json_equal(record, old))
        store_save(enrolment->out, record);
    json_decref(old);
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
    if (!json_equal(record, old))
        store_save(out, record);
    json_decref(record);
    json_decref(old);
}

/* Moves a record to the roster's id for it, unless a hand-in is there already. */
static void follow_roster(const struct enroller *enroller, const json_t *old)
{
    const char *out = enroller->enrolment->out;
    const long found = keys_find_all(enroller->roster.index, json_object_get(old, "keys"));
    json_t *record = json_deep_copy(old);
    if (found == NOBODY_FOUND &&
        keys_find(enroller->roster.index, KEY_ID, member_text(old, "student")) == NOBODY_FOUND)
        json_object_set_new(record, "off_roster", json_true());
    const struct person *person = found >= 0 ? &enroller->roster.people[found] : NULL;
    const bool is_renamed = person && !member_is(old, "student", person->id);
    json_t *there = is_renamed ? store_read(out, enroller->lab, person->id) : NULL;
    const bool moves = is_renamed && (!there || member_is(there, "problem", NOT_HANDED_IN));
    if (moves)
        member_set(record, "student", person->id);
    if (person && member_is(record, "student", person->id)) {
        json_object_set(record, "keys", person->keys);
        json_object_del(record, "off_roster");
        if (*person->handed_in && !json_object_get(record, "handed_in"))
            member_set(record, "handed_in", person->handed_in);
    }
    if (!json_equal(record, old))
        store_save(out, record);
    if (moves)
        store_retire(out, old);
    json_decref(there);
    json_decref(record);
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

/* A hand-in that now goes under another id, and someone who has left the roster. */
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
        json_t *keys = keys_of(enroller, &arrivals->items[i]);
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

/* The roster is kept, so that a later run without it gives everyone the same id. */
static struct roster open_roster(const struct enrolment *enrolment)
{
    char *kept = text_format("%s/rosters/%s.csv", enrolment->out, enrolment->plan->lab);
    const char *path = enrolment->roster ? enrolment->roster : kept;
    const struct roster roster =
        enrolment->roster || access(kept, F_OK) == 0 ? roster_read(path) : (struct roster){0};
    if (enrolment->roster)
        files_copy(path, kept);
    free(kept);
    return roster;
}

static void check_arrivals(const struct enroller *enroller)
{
    static const char *const remedies[PLATFORM_COUNT] = {
        [PLATFORM_FOLDERS] = "each should be named with an id from it, after any --prefix",
        [PLATFORM_CANVAS] = "give the Canvas gradebook, or add a column \"Canvas ID\"",
        [PLATFORM_MOODLE] = "give this assignment's grading worksheet",
        [PLATFORM_BLACKBOARD] = "it needs a column \"Username\""};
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
    struct enroller enroller = {enrolment, enrolment->plan->lab, open_roster(enrolment),
                                {0},       json_object(),        json_object()};
    enroller.arrivals =
        arrivals_sort(enrolment->listing, enrolment->from, enrolment->prefix, &enroller.roster);
    check_arrivals(&enroller);

    bool *chosen = choose(&enroller);
    if (enrolment->roster)
        join_stored(&enroller);
    struct names runnable = {0};
    for (size_t i = 0; i < enroller.arrivals.count && !interrupted(); i++) {
        const struct arrival *arrival = &enroller.arrivals.items[i];
        json_object_set_new(enroller.enrolled, arrival->student, json_true());
        if (!chosen[i])
            continue;
        json_t *record = describe(&enroller, arrival);
        for (size_t k = 0; k < arrival->entries.count; k++)
            json_object_set_new(enroller.origins, arrival->entries.items[k], json_true());
        if (json_object_get(record, "handin"))
            names_add(&runnable, "%s", arrival->student);
        take_in(&enroller, record);
        json_decref(record);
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
    json_decref(enroller.origins);
    json_decref(enroller.enrolled);
    arrivals_free(&enroller.arrivals);
    roster_free(&enroller.roster);
    return runnable;
}
