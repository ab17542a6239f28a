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
    json_t *origins;  /* What each hand-in of this run came as. */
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
    keys_add(keys, arrival->is_stray ? KEY_OTHER : platform_key_kind(enroller->arrivals.platform),
             arrival->label.id);
    return keys;
}

static json_t *describe(const struct enroller *enroller, const struct arrival *arrival)
{
    const struct person *person = arrival->person;
    json_t *record = store_new_record(arrival->student, enroller->lab);
    member_set(record, "name", person && *person->name ? person->name : arrival->label.name);
    json_object_set_new(record, "keys", keys_of(enroller, arrival));
    json_object_set_new(
        record, "origin",
        json_sprintf("%s:%s", platform_name(enroller->arrivals.platform), arrival->label.owner));
    if (enroller->roster.count > 0 && !person)
        json_object_set_new(record, "off_roster", json_true());
    member_set(record, "handed_in",
               *arrival->label.stamp || !person ? arrival->label.stamp : person->handed_in);
    if (arrival->label.late)
        json_object_set_new(record, "flagged_late", json_true());

    struct intake intake = intake_take(enroller->enrolment->plan, arrival->parts, arrival->count);
    if (arrival->earlier_attempts)
        names_add(&intake.notes, "the latest of several attempts was taken");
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

/* A later download may hold only the late hand-ins, so what is there already stays. */
static void take_in_absent(const struct enroller *enroller, const struct person *person)
{
    const char *out = enroller->enrolment->out;
    json_t *old = store_read(out, enroller->lab, person->id);
    json_t *record = old ? json_deep_copy(old) : store_new_record(person->id, enroller->lab);
    if (!old)
        member_set(record, "problem", NOT_HANDED_IN);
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

/* A hand-in that a new roster has given to another id, and someone who has left the roster. */
static void retire_outdated(const struct enroller *enroller)
{
    const char *out = enroller->enrolment->out;
    struct names students = store_students(out, enroller->lab);
    for (size_t i = 0; i < students.count; i++) {
        if (json_object_get(enroller->enrolled, students.items[i]))
            continue;
        json_t *record = store_read(out, enroller->lab, students.items[i]);
        if (json_object_get(enroller->origins, member_text(record, "origin")) ||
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

struct names enrol(const struct enrolment *enrolment)
{
    struct enroller enroller = {enrolment, enrolment->plan->lab, open_roster(enrolment),
                                {0},       json_object(),        json_object()};
    enroller.arrivals =
        arrivals_sort(enrolment->listing, enrolment->from, enrolment->prefix, &enroller.roster);
    if (enroller.arrivals.count == 0)
        errx(2, "%s holds no hand-in%s", enrolment->submissions,
             enrolment->prefix ? " with that prefix" : "");
    if (enroller.arrivals.platform != PLATFORM_FOLDERS && !enrolment->from)
        warnx("reading this as a download from %s; if it is not, say so with --from",
              platform_name(enroller.arrivals.platform));

    bool *chosen = choose(&enroller);
    struct names runnable = {0};
    for (size_t i = 0; i < enroller.arrivals.count && !interrupted(); i++) {
        const struct arrival *arrival = &enroller.arrivals.items[i];
        json_object_set_new(enroller.enrolled, arrival->student, json_true());
        if (!chosen[i])
            continue;
        json_t *record = describe(&enroller, arrival);
        json_object_set_new(enroller.origins, member_text(record, "origin"), json_true());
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
