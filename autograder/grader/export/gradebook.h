/* Fills a platform's own gradebook with one lab's grades. Each platform's file says what the rows
 * mean, and this one joins them to the students, writes the file and tells the TA who was left out.
 */
#ifndef LABKIT_GRADEBOOK_H
#define LABKIT_GRADEBOOK_H

#include "grader/input/csv_file.h"
#include "grader/marks/class_grades.h"

/* A row that stands for a student. */
struct student_row {
    const struct csv_row *row;
    const char *number;     /* The platform's own. */
    const char *identifier; /* Moodle's cell with that number, or NULL. */
    struct names others;    /* Student number, login and address. Never the name. */
    long max;               /* In hundredths. */
    const char *closed;     /* Why its grade must stay as it is, or NULL. */
};

struct gradebook {
    struct csv_file csv;
    enum key_kind kind;
    bool has_teams;
    int name_column;
    int grade_column;
    int leading_columns;          /* These and the grade's are written; the rest are left out. */
    int feedback_column;          /* Left out even if it has been moved among them. Or -1. */
    const struct csv_row *maxima; /* A row to go below the headings, or NULL. */
    const char *excused;          /* What stands for that, or NULL if nothing does. */
    const char *next_step;
    struct student_row *students;
    size_t count;
};

/* `column` is the TA's --column, or NULL. A mistake ends the program, with the line and cause. */
struct gradebook canvas_read(const char *path, const char *column, const char *lab);
struct gradebook moodle_read(const char *path, const char *column);

/* For those two. */
struct gradebook gradebook_start(struct csv_file csv, enum key_kind kind);
long gradebook_read_max(const struct csv_file *csv, const struct csv_row *row, int column);

/* Returns false if some student's grade could not be entered, or is lacking through our fault. */
bool gradebook_fill(const struct gradebook *book, const char *out, const struct lab_grades *lab,
                    const char *to);
void gradebook_free(struct gradebook *book);

#endif
