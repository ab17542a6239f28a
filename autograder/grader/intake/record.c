/* Tells whether an arrival is the same work as before, a new version, an older one or none, and
 * which time goes with it. A record's `latest` describes the last work that could be taken. */
#include "record.h"

#include "grader/store/store.h"
#include "grader/store/versions.h"
#include "intake.h"
#include "kept.h"

#include <stdlib.h>
#include <string.h>

struct update {
    const struct enrolment *enrolment;
    const struct roster *roster;
    const struct arrival *arrival;
    json_t *record;
    const json_t *old;
    json_t *latest;
    struct intake intake;
    char *as_it_came;    /* The name of its folder, before any gaps are filled. */
    struct names filled; /* The files that the earlier work has supplied. */
    bool work_changed;
    bool answers_changed;
};

static bool holds(const json_t *object, const char *key, const char *string)
{
    AUTO_NAMES strings = json_get_names(object, key);
    return names_hold(&strings, string);
}

static void add_once(json_t *object, const char *key, const char *string)
{
    json_auto_t *printable = member_string(string);
    if (!holds(object, key, json_string_value(printable)))
        json_array_append(json_ensure(object, key, json_array()), printable);
}

void record_warn(json_t *record, const char *warning)
{
    add_once(record, "warnings", warning);
}

static void copy_member(json_t *to, const json_t *from, const char *key)
{
    if (json_object_get(from, key))
        json_object_set_new(to, key, json_deep_copy(json_object_get(from, key)));
}

static bool has_own_time(const json_t *record)
{
    return text_starts_with(member_text(record, "origin"), "Blackboard:") &&
           strlen(member_text(record, "handed_in")) == strlen("2026-10-31 21:05:09");
}

/* Whether both times can be read, and the first is before the second. */
static bool is_before(const char *first, const char *second)
{
    struct date dates[2];
    time_t instants[2];
    if (date_read(first, &dates[0]) || date_read(second, &dates[1]))
        return false;
    date_resolve(&dates[0], &instants[0]);
    date_resolve(&dates[1], &instants[1]);
    return instants[0] < instants[1];
}

void record_follow_time(json_t *record, const struct person *person)
{
    if (!*person->handed_in || !json_object_get(record, "handin") || has_own_time(record) ||
        versions_time_outdated(record, person->handed_in))
        return;
    if (is_before(member_text(record, "handed_in"), person->handed_in))
        record_warn(record, "the roster now has a later time, which may be that of work that was "
                            "not given here; grade a download that holds it");
    member_set(record, "handed_in", person->handed_in);
}

/* The time on the roster that was given with this download, or "". */
static const char *given_time(const struct update *update)
{
    const struct person *person = update->arrival->person;
    return person && person->list == update->roster->given ? person->handed_in : "";
}

static bool is_this_labs(const struct update *update)
{
    const struct intake *intake = &update->intake;
    return intake->count > 0 &&
           (intake->names_lab || (!intake->has_other_code && !update->enrolment->is_week));
}

static void compare_with_earlier(struct update *update)
{
    const struct enrolment *enrolment = update->enrolment;
    const struct names *student_files = &enrolment->manifest->student_files;
    const char *folder = member_text(update->latest, "folder");
    if (!*folder || strcmp(basename(folder), update->as_it_came) == 0)
        return;
    struct intake earlier = kept_read(enrolment->out, folder, student_files);
    kept_fill_gaps(&update->intake, &earlier, &update->filled);
    /* A record without `latest` was made when headers and documents were not taken. */
    const bool is_whole = json_object_get(update->old, "latest") != NULL;
    update->answers_changed = earlier.count == 0 ||
                              kept_differ(&update->intake, &earlier, FILE_ANSWERS) ||
                              (is_whole && kept_differ(&update->intake, &earlier, FILE_DOCUMENT));
    update->work_changed = update->answers_changed ||
                           kept_differ(&update->intake, &earlier, FILE_SOURCE) ||
                           kept_differ(&update->intake, &earlier, FILE_PLOT) ||
                           (is_whole && kept_differ(&update->intake, &earlier, FILE_HEADER));
    intake_free(&earlier);
}

/* The platform's count decides, or else the roster's time. Without either, work that has been seen
 * before is older, unless it was put back in the very download that the latest came from. */
static bool is_older(const struct update *update)
{
    const struct enrolment *enrolment = update->enrolment;
    const char *attempt = update->arrival->label.attempt;
    const char *latest = member_text(update->latest, "attempt");
    if (enrolment->force && enrolment->only->count > 0)
        return false;
    if (*attempt && strncmp(attempt, latest, strcspn(attempt, ":")) == 0 &&
        strcmp(attempt, latest) != 0)
        return strcmp(attempt, latest) < 0;
    const char *time = member_text(update->old, "handed_in");
    if (!update->work_changed || member_is(update->latest, "download", enrolment->submissions) ||
        is_before(time, given_time(update)))
        return false;
    return is_before(given_time(update), time) || holds(update->latest, "seen", update->as_it_came);
}

/* The roster's time is that of the arrival, and so not that of the work that stays. */
static void keep_old(struct update *update, bool is_warning, const char *remark)
{
    json_t *kept = json_deep_copy(update->old);
    copy_member(kept, update->record, "name");
    json_object_del(kept, "off_roster");
    copy_member(kept, update->record, "off_roster");
    json_object_clear(update->record);
    json_object_update(update->record, kept);
    json_decref(kept);
    const struct person *person = update->arrival->person;
    if (person && !member_is(update->record, "handed_in", person->handed_in))
        versions_outdate_time(update->record, person->handed_in);
    add_once(update->record, is_warning ? "warnings" : "notes", remark);
}

static void keep_old_for_lack(struct update *update)
{
    const struct intake *intake = &update->intake;
    struct text remark = {0};
    text_add(&remark, "a later hand-in has none of this lab's sources, so the earlier one stays");
    for (size_t i = 0; i < intake->count; i++)
        text_printf(&remark, "%s%s", i == 0 ? "; not taken: " : ", ",
                    basename(intake->taken[i].name));
    for (size_t i = 0; i < intake->notes.count; i++)
        text_printf(&remark, "; %s", intake->notes.items[i]);
    keep_old(update, !(update->enrolment->is_week && intake->has_other_code), remark.bytes);
    text_free(&remark);
}

static void count_version(struct update *update)
{
    const long before = versions_number(update->old);
    const bool is_new = before == 0 || update->work_changed;
    json_object_set_new(update->record, "version", json_integer(before + is_new));
    if (!is_new || !update->old)
        return;
    const struct decision *const *decided = update->enrolment->decisions_about(
        update->enrolment->context, member_text(update->record, "student"));
    if (decided)
        versions_outdate_decision(update->record, decided[DECISION_OVERRIDE]);
    if (before == 0)
        return;
    if (!member_is(update->old, "handed_in", update->arrival->label.stamp))
        versions_outdate_time(update->record, member_text(update->old, "handed_in"));
    if (!decided)
        return;
    versions_outdate_decision(update->record, decided[DECISION_HANDED_IN]);
    versions_outdate_decision(update->record, decided[DECISION_DAYS_LATE]);
    if (update->answers_changed)
        versions_outdate_decision(update->record, decided[DECISION_MARK]);
}

/* An outdated time is kept where there is no other, since the score then waits. Only Canvas can
 * withdraw its own word that a hand-in is late. */
static void set_time(struct update *update, bool has_problem)
{
    const struct arrival *arrival = update->arrival;
    const char *listed = arrival->person ? arrival->person->handed_in : "";
    const char *old = versions_number(update->old) > 0 ? member_text(update->old, "handed_in") : "";
    const bool keeps_old =
        *old && (has_problem || (!*arrival->label.stamp &&
                                 (!*listed || versions_time_outdated(update->record, listed) ||
                                  (!update->work_changed && has_own_time(update->old)))));
    member_set(update->record, "handed_in",
               keeps_old               ? old
               : *arrival->label.stamp ? arrival->label.stamp
                                       : listed);
    if (arrival->label.late)
        json_object_set_new(update->record, "flagged_late", json_true());
    else if (arrival->platform != PLATFORM_CANVAS)
        copy_member(update->record, update->old, "flagged_late");
}

static void keep_files(struct update *update, bool has_problem)
{
    const struct enrolment *enrolment = update->enrolment;
    const struct intake *intake = &update->intake;
    char *student = store_file_name(member_text(update->record, "student"));
    char *name =
        *member_text(update->latest, "folder") &&
                strcmp(basename(member_text(update->latest, "folder")), update->as_it_came) != 0
            ? kept_name(intake)
            : text_format("%s", update->as_it_came);
    char *folder = text_format("handins/%s/%s/%s", enrolment->manifest->lab, student, name);
    bool has_documents = false;
    for (const struct taken *taken = intake->taken; taken < intake->taken + intake->count;
         taken++) {
        if (taken->kind != FILE_DOCUMENT && !(has_problem && taken->kind == FILE_ANSWERS))
            continue;
        char *path = text_format("%s/%s", folder, taken->name);
        add_once(update->record, "documents", path);
        has_documents = true;
        free(path);
    }
    if (!has_problem || has_documents)
        kept_write(enrolment->out, folder, intake);
    if (!has_problem) {
        char *code = kept_code_digest(intake, &enrolment->manifest->student_files);
        member_set(update->record, "folder", folder);
        member_set(update->record, "handin", code);
        member_set(update->latest, "folder", folder);
        free(code);
    }
    free(folder);
    free(name);
    free(student);
}

static void note_latest(struct update *update)
{
    if (update->work_changed || !json_object_get(update->latest, "download"))
        member_set(update->latest, "download", update->enrolment->submissions);
    if (*update->arrival->label.attempt)
        member_set(update->latest, "attempt", update->arrival->label.attempt);
    add_once(update->latest, "seen", update->as_it_came);
    if (update->filled.count == 0)
        return;
    struct text warning = {0};
    text_printf(&warning, "version %ld lacks these, so they are from the earlier hand-in: ",
                versions_number(update->record));
    names_join(&warning, &update->filled, ", ");
    add_once(update->record,
             update->work_changed || json_object_get(update->old, "warnings") ? "warnings"
                                                                              : "notes",
             warning.bytes);
    text_free(&warning);
}

static void take_new(struct update *update, const char *problem)
{
    const struct arrival *arrival = update->arrival;
    struct intake *intake = &update->intake;
    if (arrival->earlier)
        names_add(&intake->notes, "the latest of several attempts was taken");
    if (arrival->is_shared)
        names_add(&intake->notes, "this is the hand-in of %s", arrival->label.name);
    json_object_set_new(update->record, "files", member_strings(&intake->sources));
    json_object_set_new(update->record, "notes", member_strings(&intake->notes));
    member_set(update->record, "problem", *problem ? problem : NOT_RUN_YET);
    copy_member(update->record, update->old, "outdated");
    if (!*problem)
        count_version(update);
    else if (versions_number(update->old) > 0)
        json_object_set_new(update->record, "version", json_integer(versions_number(update->old)));
    set_time(update, *problem);
    keep_files(update, *problem);
    if (!*problem)
        note_latest(update);
    if (json_object_size(update->latest) > 0)
        json_object_set(update->record, "latest", update->latest);
}

static json_t *latest_of(const json_t *old)
{
    if (json_is_object(json_object_get(old, "latest")))
        return json_deep_copy(json_object_get(old, "latest"));
    json_t *latest = json_object();
    const char *folder = member_text(old, "folder");
    member_set(latest, "folder", folder);
    if (*folder)
        add_once(latest, "seen", basename(folder));
    if (has_own_time(old))
        json_object_set_new(latest, "attempt",
                            json_sprintf("Blackboard:%s", member_text(old, "handed_in")));
    return latest;
}

/* A week's labs may come in an attempt each. If the latest has only other labs, this turns the
 * arrival into the latest that does not. */
static struct intake take_attempt(const struct enrolment *enrolment, struct arrival *arrival)
{
    struct intake intake = intake_take(enrolment->manifest, arrival->parts, arrival->count);
    for (const struct arrival *earlier = arrival->earlier;
         earlier && enrolment->is_week && intake.lacks_sources && intake.has_other_code;
         earlier = earlier->earlier) {
        intake_free(&intake);
        intake = intake_take(enrolment->manifest, earlier->parts, earlier->count);
        arrival->label.stamp = earlier->label.stamp;
        arrival->label.attempt = earlier->label.attempt;
    }
    return intake;
}

bool record_arrival(const struct enrolment *enrolment, const struct roster *roster, json_t *record,
                    const json_t *old, const struct arrival *whole)
{
    struct arrival chosen = *whole;
    const struct arrival *arrival = &chosen;
    struct update update = {enrolment,
                            roster,
                            arrival,
                            record,
                            old,
                            latest_of(old),
                            .intake = take_attempt(enrolment, &chosen)};
    update.as_it_came = kept_name(&update.intake);
    const bool has_work = json_object_get(old, "handin") || json_object_get(old, "run");
    const bool lacks_sources =
        has_work && arrival->problem.length == 0 && update.intake.lacks_sources;
    const char *problem =
        text_string(arrival->problem.length > 0 ? &arrival->problem : &update.intake.problem);
    if (!*problem || (lacks_sources && is_this_labs(&update)))
        compare_with_earlier(&update);
    for (size_t i = 0; i < update.filled.count; i++)
        if (names_hold(&enrolment->manifest->student_files, update.filled.items[i]))
            problem = "";

    bool is_taken = false;
    if (has_work && arrival->problem.length == 0 && is_older(&update))
        keep_old(&update, true,
                 "an older version was given again, and the later one stays; to go back to it, "
                 "grade with --student and --force");
    else if (lacks_sources && *problem)
        keep_old_for_lack(&update);
    else
        is_taken = true;
    if (is_taken)
        take_new(&update, problem);

    names_free(&update.filled);
    free(update.as_it_came);
    intake_free(&update.intake);
    json_decref(update.latest);
    return is_taken;
}
