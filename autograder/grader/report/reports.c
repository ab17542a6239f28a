/* Writes grades.csv and the pages, and sums up on the terminal. */
#include "reports.h"

#include "attention.h"
#include "grader/base/html.h"
#include "grader/base/outputs.h"
#include "grader/store/folder.h"
#include "gradesheet.h"
#include "pages.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>

/* A status that many share is shown for the first few. */
enum {
    MAX_ALIKE = 5
};

static json_t *current_scores(const struct lab_roll *lab)
{
    json_t *scores = json_object();
    for (const struct entry *entry = lab->entries; entry < lab->entries + lab->count; entry++) {
        struct text score = {0};
        if (entry->grade.graded)
            number_add(&score, entry->grade.score);
        json_object_set_new(scores, entry->student,
                            json_string(entry->grade.graded ? score.bytes : "no score"));
        text_free(&score);
    }
    return scores;
}

static void print_moves(const struct lab_roll *lab, const json_t *before, const json_t *now)
{
    size_t moved = 0;
    for (const struct entry *entry = lab->entries; entry < lab->entries + lab->count; entry++) {
        const char *old = member_text(before, entry->student);
        if (*old && !member_is(now, entry->student, old)) {
            terminal_print(stdout, "%s  %s: %s -> %s\n", moved++ == 0 ? "Scores that moved:\n" : "",
                           entry->student, old, member_text(now, entry->student));
        }
    }
    if (before && moved == 0)
        puts("No score moved.");
}

static void print_ungraded(const struct lab_roll *lab)
{
    json_t *counts = json_object();
    for (const struct entry *entry = lab->entries; entry < lab->entries + lab->count; entry++) {
        const char *status = entry->grade.status;
        const long count = member_number(counts, status) + 1;
        if (entry->grade.graded)
            continue;
        json_object_set_new(counts, status, json_integer(count));
        if (count <= MAX_ALIKE)
            terminal_print(stdout, "%s, %s: %s\n", entry->student, lab->lab, status);
    }
    const char *status;
    const json_t *count;
    json_object_foreach (counts, status, count)
        if (json_integer_value(count) > MAX_ALIKE)
            terminal_print(stdout, "%lld more, %s: %s\n", json_integer_value(count) - MAX_ALIKE,
                           lab->lab, status);
    json_decref(counts);
}

static void print_doubts(const struct lab_roll *lab)
{
    size_t untimed = 0;
    for (const struct entry *entry = lab->entries; entry < lab->entries + lab->count; entry++) {
        if (entry->off_roster)
            terminal_print(stdout, "%s, %s: not on the roster\n", entry->student, lab->lab);
        for (size_t i = 0; i < entry->grade.warnings.count; i++)
            terminal_print(stdout, "%s, %s: %s\n", entry->student, lab->lab,
                           entry->grade.warnings.items[i]);
        untimed += attention_lacks_time(lab, entry);
    }
    if (untimed > 0)
        terminal_print(stdout, "%s: %zu hand-in%s no known time, and no late penalty\n", lab->lab,
                       untimed, untimed == 1 ? " has" : "s have");
}

void reports_check_room(const char *out)
{
    gradesheet_check_room(out);
    char *index = text_format("%s/index.html", out);
    outputs_check_replaceable(index, html_is_ours);
    free(index);
}

bool reports_write(const char *out, const struct course *course)
{
    struct roll roll = roll_open(out, course);
    gradesheet_write(&roll);
    pages_write(&roll);

    json_t *before = folder_scores(out);
    json_t *scores = json_object();
    size_t graded = 0;
    size_t total = 0;
    bool our_fault = false;
    for (const struct lab_roll *lab = roll.labs; lab < roll.labs + roll.lab_count; lab++) {
        json_object_set_new(scores, lab->lab, current_scores(lab));
        print_ungraded(lab);
        print_doubts(lab);
        if (json_object_get(before, lab->lab))
            terminal_print(stdout, "%s: ", lab->lab);
        print_moves(lab, json_object_get(before, lab->lab), json_object_get(scores, lab->lab));
        for (size_t i = 0; i < lab->count; i++, total++) {
            graded += lab->entries[i].grade.graded;
            our_fault |= lab->entries[i].grade.our_fault;
        }
    }
    fflush(stdout);
    for (size_t i = 0; i < roll.warnings.count; i++)
        terminal_print(stderr, "labkit: %s\n", roll.warnings.items[i]);
    terminal_print(stdout,
                   "%zu graded, %zu not graded.\nGrades: %s/grades.csv\nReport: %s/index.html\n",
                   graded, total - graded, out, out);
    folder_keep_scores(out, scores);
    json_decref(scores);
    json_decref(before);
    roll_close(&roll);
    return !our_fault;
}
