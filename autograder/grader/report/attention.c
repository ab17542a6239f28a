/* What someone should look at before the grades go out. */
#include "attention.h"

#include "grader/base/html.h"
#include "staff_row.h"

enum {
    MAX_LINKS = 40
};

/* Most pressing first. */
enum concern {
    OUR_FAULT,
    NOT_GRADED,
    OFF_ROSTER,
    NO_TIME,
    CONCERN_COUNT
};

bool attention_lacks_time(const struct lab_grades *lab, const struct student_grade *entry)
{
    return lab->policy->has_due && entry->grade.graded && !entry->grade.overridden &&
           entry->grade.days_late == UNKNOWN;
}

/* NULL if the concern is not this student's. */
static const char *words_for(enum concern concern, const struct lab_grades *lab,
                             const struct student_grade *entry)
{
    const struct grade *grade = &entry->grade;
    if (concern == OFF_ROSTER)
        return entry->off_roster ? "not on the roster" : NULL;
    if (concern == NO_TIME)
        return attention_lacks_time(lab, entry) ? "no known time, so no late penalty" : NULL;
    const bool fits = grade->our_fault == (concern == OUR_FAULT);
    return fits && !grade->graded && !grade->excused ? grade->status : NULL;
}

/* Students of whom the same is said share a line. */
static void add_concern(struct text *items, const struct lab_grades *lab, enum concern concern)
{
    json_auto_t *groups = json_object();
    for (size_t i = 0; i < lab->count; i++) {
        const char *words = words_for(concern, lab, &lab->entries[i]);
        if (words)
            json_array_append_new(json_ensure(groups, words, json_array()),
                                  json_integer((json_int_t)i));
    }
    const char *words;
    const json_t *students;
    json_object_foreach (groups, words, students) {
        html_add(items, "<li><b>", lab->lab, "</b>, ");
        staff_row_add_links(items, lab, students, MAX_LINKS);
        html_add(items, ": <span class=ungraded>", words, "</span>\n");
    }
}

static void add_warnings(struct text *items, const struct lab_grades *lab)
{
    for (size_t i = 0; i < lab->count; i++) {
        const struct names *warnings = &lab->entries[i].grade.warnings;
        for (size_t k = 0; k < warnings->count; k++) {
            json_auto_t *student = json_pack("[I]", (json_int_t)i);
            html_add(items, "<li><b>", lab->lab, "</b>, ");
            staff_row_add_links(items, lab, student, 1);
            html_add(items, ": <span class=ungraded>", warnings->items[k], "</span>\n");
        }
    }
}

static void add_isolation(struct text *items, const struct lab_grades *lab, size_t count,
                          const char *level, const char *risk)
{
    if (count == 0)
        return;
    html_add(items, "<li><b>", lab->lab, "</b>: ");
    text_printf(items,
                "<span class=ungraded>Some ran with %s isolation</span> (%zu of %zu), and could "
                "%s. <code>labkit doctor</code> gives the remedy.\n",
                level, count, lab->count, risk);
}

void attention_add(struct text *page, const struct class_grades *grades,
                   const struct statistics *statistics)
{
    AUTO_TEXT items = {0};
    for (size_t i = 0; i < grades->warnings.count; i++)
        html_add(&items, "<li class=ungraded>", grades->warnings.items[i], "\n");
    for (size_t i = 0; i < grades->lab_count; i++) {
        const struct lab_grades *lab = &grades->labs[i];
        add_isolation(&items, lab, statistics[i].not_isolated, "no",
                      "do all that the grader's user can");
        add_isolation(&items, lab, statistics[i].weakly_isolated, "weak",
                      "reach the network and files that are open to all");
        for (enum concern concern = 0; concern < CONCERN_COUNT; concern++)
            add_concern(&items, lab, concern);
        add_warnings(&items, lab);
    }
    if (items.length > 0)
        text_printf(page, "<div class=look><h2>Needs a look</h2>\n<ul>\n%s</ul></div>\n",
                    items.bytes);
    else
        text_add(page, "<p class=passed>Nothing needs a look.</p>\n");
}
