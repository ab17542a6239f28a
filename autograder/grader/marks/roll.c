/* Every grade of an output folder. */
#include "roll.h"

#include "grader/store/runs.h"
#include "grader/store/store.h"
#include "grader/store/versions.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

/* For a lab that the kit no longer has. */
static const struct policy *plain_policy(void)
{
    static struct policy policy;
    policy = policy_make(NULL, 0, "", NULL);
    return &policy;
}

static struct basis basis_of(const json_t *record)
{
    const json_t *run = json_object_get(record, "problem") ? NULL : json_object_get(record, "run");
    struct text weights = {0};
    EACH_TEST (test, run)
        text_printf(&weights, "%s %ld ", member_text(test, "name"), member_number(test, "points"));
    return (struct basis){
        text_release(&weights), text_format("%s", member_text(run, "digest")),
        text_format("%s", member_text(json_object_get(record, "hidden_run"), "digest")),
        text_format("%s", member_text(record, "graded_at"))};
}

static bool differ(const char *one, const char *other)
{
    return *one && *other && strcmp(one, other) != 0;
}

/* A grade waits for the decisions, which wait for the index. Few students have any, so each is
 * graded without them first. */
static void read_entry(const struct roll *roll, struct lab_roll *lab, const char *student)
{
    json_t *record = store_read(roll->out, lab->lab, student);
    struct entry *entry = &lab->entries[lab->count];
    *entry = (struct entry){.student = text_format("%s", student),
                            .name = text_format("%s", member_text(record, "name")),
                            .version = versions_number(record),
                            .off_roster = json_is_true(json_object_get(record, "off_roster"))};
    entry->grade = grade_of(record, lab->policy, entry->decided);
    entry->basis = basis_of(record);
    json_t *own = json_array();
    keys_add(own, KEY_ID, student);
    keys_enter(lab->index, own, (long)lab->count);
    keys_enter(lab->index, json_object_get(record, "keys"), (long)lab->count++);
    json_decref(own);
    json_decref(record);
}

static void grade_again(const struct roll *roll, const struct lab_roll *lab, struct entry *entry)
{
    json_t *record = store_read(roll->out, lab->lab, entry->student);
    if (entry->is_outdated)
        member_set(record, "problem",
                   NO_RESULT ": others have since been graded against other tests; grade again");
    grade_free(&entry->grade);
    entry->grade = grade_of(record, lab->policy, entry->decided);
    json_decref(record);
}

/* The result that was graded last, or NULL. One with a digest comes before any without. */
static const struct basis *latest_basis(const struct lab_roll *lab)
{
    const struct basis *latest = NULL;
    for (size_t i = 0; i < lab->count; i++) {
        const struct basis *basis = &lab->entries[i].basis;
        if (!*basis->weights || (latest && *latest->shipped && !*basis->shipped))
            continue;
        if (!latest || (*basis->shipped && !*latest->shipped) ||
            strcmp(basis->graded_at, latest->graded_at) > 0)
            latest = basis;
    }
    return latest;
}

/* While no result has a digest, nothing has been regraded, and each keeps its grade. */
static void set_aside_outdated(struct roll *roll, struct lab_roll *lab)
{
    const struct basis *latest = latest_basis(lab);
    bool is_in_doubt = false;
    for (struct entry *entry = lab->entries; entry < lab->entries + lab->count; entry++) {
        const struct basis *own = &entry->basis;
        if (!latest || !*own->weights)
            continue;
        const bool differs =
            differ(own->weights, latest->weights) || differ(own->shipped, latest->shipped) ||
            (policy_runs_hidden(lab->policy) && differ(own->hidden, latest->hidden));
        entry->is_outdated = differs && *latest->shipped;
        /* Where only one of the two has a digest, the weights are all that can be compared. */
        is_in_doubt |= !entry->is_outdated && (differs || !*own->shipped != !*latest->shipped);
        if (entry->is_outdated)
            grade_again(roll, lab, entry);
    }
    if (is_in_doubt)
        names_add(&roll->warnings, "%s: not all results are from the same tests; grade again",
                  lab->lab);
}

static void apply(struct roll *roll, struct lab_roll *lab, const struct decision *decision)
{
    const char *path = roll->decisions.path;
    const long found = keys_find(lab->index, KEY_ID, decision->student);
    if (found == SEVERAL_FOUND)
        errx(2, "%s:%d: %s fits several students; give the id as it is in grades.csv", path,
             decision->line, decision->student);
    if (found == NOBODY_FOUND) {
        names_add(&roll->warnings, "%s:%d: %s has no student %s, so this %s has no effect", path,
                  decision->line, lab->lab, decision->student, decisions_kind_name(decision->kind));
        return;
    }
    struct entry *entry = &lab->entries[found];
    const enum decision_kind kind = decision->kind;
    const enum decision_kind rival = kind == DECISION_OVERRIDE  ? DECISION_EXCUSED
                                     : kind == DECISION_EXCUSED ? DECISION_OVERRIDE
                                                                : kind;
    const struct decision *earlier =
        entry->decided[kind] ? entry->decided[kind] : entry->decided[rival];
    if (kind == DECISION_CONFIRMED && decision->amount > entry->version) {
        names_add(&roll->warnings,
                  "%s:%d: there is no version %ld of this hand-in, so this has no effect", path,
                  decision->line, decision->amount);
        return;
    }
    if (kind == DECISION_CONFIRMED && earlier && earlier->amount > decision->amount)
        return;
    if (kind != DECISION_CONFIRMED && earlier)
        errx(2, "%s:%d: line %d has already decided this for %s in %s; keep one of them", path,
             decision->line, earlier->line, entry->student, lab->lab);
    entry->decided[kind] = decision;
    if (kind == DECISION_EXTENSION && decision->has_instant && decision->instant < lab->policy->due)
        names_add(&roll->warnings,
                  "%s:%d: this extension ends before %s is due, so it has no effect", path,
                  decision->line, lab->lab);
    grade_again(roll, lab, entry);
}

static void read_lab(struct roll *roll, const char *name)
{
    const struct lab_rules *rules = course_lab(roll->course, name);
    struct names students = store_students(roll->out, name);
    struct lab_roll *lab = &roll->labs[roll->lab_count++];
    *lab = (struct lab_roll){text_format("%s", name), rules ? &rules->policy : plain_policy(),
                             resize_array(NULL, students.count, sizeof(struct entry)), 0,
                             json_object()};
    for (size_t i = 0; i < students.count; i++)
        read_entry(roll, lab, students.items[i]);
    set_aside_outdated(roll, lab);
    for (size_t i = 0; i < roll->decisions.count; i++)
        if (strcmp(roll->decisions.items[i].lab, name) == 0)
            apply(roll, lab, &roll->decisions.items[i]);
    names_free(&students);
}

struct roll roll_open(const char *out, const struct course *course)
{
    struct names labs = store_labs(out);
    struct roll roll = {.out = out,
                        .course = course,
                        .labs = resize_array(NULL, labs.count, sizeof(struct lab_roll)),
                        .decisions = decisions_read(out, course)};
    for (size_t i = 0; i < labs.count; i++)
        read_lab(&roll, labs.items[i]);
    names_free(&labs);
    return roll;
}

void roll_close(struct roll *roll)
{
    for (struct lab_roll *lab = roll->labs; lab < roll->labs + roll->lab_count; lab++) {
        for (struct entry *entry = lab->entries; entry < lab->entries + lab->count; entry++) {
            free(entry->student);
            free(entry->name);
            free(entry->basis.weights);
            free(entry->basis.shipped);
            free(entry->basis.hidden);
            free(entry->basis.graded_at);
            grade_free(&entry->grade);
        }
        free(lab->entries);
        free(lab->lab);
        json_decref(lab->index);
    }
    free(roll->labs);
    decisions_free(&roll->decisions);
    names_free(&roll->warnings);
}

const struct lab_roll *roll_lab(const struct roll *roll, const char *lab)
{
    AUTO_TEXT known = {0};
    for (size_t i = 0; i < roll->lab_count; i++) {
        if (lab ? strcmp(roll->labs[i].lab, lab) == 0 : roll->lab_count == 1)
            return &roll->labs[i];
        text_printf(&known, "%s%s", i > 0 ? ", " : "", roll->labs[i].lab);
    }
    if (roll->lab_count == 0)
        errx(2, "%s holds no results; give the --out of `labkit grade`", roll->out);
    errx(2, "give --lab with one of those in %s: %s", roll->out, known.bytes);
}
