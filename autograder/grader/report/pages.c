/* Goes through the class student by student, to write their pages and to count for the staff's. */
#include "pages.h"

#include "grader/base/html.h"
#include "grader/base/outputs.h"
#include "staff_page.h"
#include "student_page.h"

#include <stdlib.h>
#include <string.h>

struct walk {
    const struct class_grades *grades;
    size_t *places; /* For each lab, the first entry that is yet to be done. */
    struct statistics *statistics;
    json_t *written; /* By path. */
};

static const struct student_grade *next_in(const struct walk *walk, size_t lab)
{
    const struct lab_grades *grades = &walk->grades->labs[lab];
    return walk->places[lab] < grades->count ? &grades->entries[walk->places[lab]] : NULL;
}

/* Each lab's entries are in order, so the least of their heads is next. */
static const char *next_student(const struct walk *walk)
{
    const char *first = NULL;
    for (size_t lab = 0; lab < walk->grades->lab_count; lab++) {
        const struct student_grade *entry = next_in(walk, lab);
        if (entry && (!first || strcmp(entry->student, first) < 0))
            first = entry->student;
    }
    return first;
}

/* A page's date then tells whose page is worth sending again. */
static void write_if_changed(const char *path, const struct text *page)
{
    AUTO_TEXT old = {0};
    if (!text_add_file(&old, path) || !io_same_bytes(&old, page)) {
        outputs_check_replaceable(path, html_is_ours);
        files_write(path, page);
    }
}

static void write_student(struct walk *walk, const char *student)
{
    AUTO_TEXT page = {0};
    for (size_t lab = 0; lab < walk->grades->lab_count; lab++) {
        const struct student_grade *entry = next_in(walk, lab);
        if (!entry || strcmp(entry->student, student) != 0)
            continue;
        struct work work = work_open(walk->grades, &walk->grades->labs[lab], entry);
        student_page_add(&page, &work);
        statistics_add(&walk->statistics[lab], &work);
        work_close(&work);
        walk->places[lab]++;
    }
    AUTO_FREE char *name = student_page_path(student);
    AUTO_FREE char *path = text_format("%s/%s", walk->grades->out, name);
    write_if_changed(path, &page);
    json_object_set_new_nocheck(walk->written, path, json_true());
}

static void remove_outdated(const struct walk *walk)
{
    AUTO_FREE char *folder = text_format("%s/students", walk->grades->out);
    AUTO_NAMES names = {0};
    files_list(&names, folder);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = text_format("%s/%s", folder, names.items[i]);
        AUTO_TEXT page = {0};
        if (!json_object_get(walk->written, path) && text_ends_with(path, ".html") &&
            text_add_file(&page, path) && html_is_ours(text_string(&page)))
            files_remove(path);
    }
}

void pages_write(const struct class_grades *grades)
{
    const size_t labs = grades->lab_count;
    struct walk walk = {grades, resize_array(NULL, labs, sizeof *walk.places),
                        resize_array(NULL, labs, sizeof *walk.statistics), json_object()};
    for (size_t lab = 0; lab < labs; lab++) {
        walk.places[lab] = 0;
        walk.statistics[lab] = statistics_start();
    }
    for (const char *student; (student = next_student(&walk));)
        write_student(&walk, student);
    remove_outdated(&walk);
    staff_page_write(grades, walk.statistics);

    for (size_t lab = 0; lab < labs; lab++)
        statistics_free(&walk.statistics[lab]);
    json_decref(walk.written);
    free(walk.statistics);
    free(walk.places);
}
