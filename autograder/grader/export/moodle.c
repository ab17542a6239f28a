/* A Moodle grading worksheet. In English its columns are found by their headings, and in another
 * language by their order. */
#include "gradebook.h"

#include "grader/input/encoding.h"
#include "grader/input/worksheet.h"

#include <string.h>
#include <strings.h>

enum {
    MIN_COLUMNS = 4
};

/* -1 where there is none. */
struct columns {
    int identifier;
    int maximum;
    int changeable;
    int name;
    int team;
    bool is_english;
};

/* The TA's --column, or NULL. csv_file_read gives its callback no context. */
static const char *grade_heading;

static int find_grade_column(const struct csv_row *row)
{
    for (size_t i = 0; i < row->cells.count; i++)
        if (encoding_same_words(row->cells.items[i], grade_heading ? grade_heading : "Grade"))
            return (int)i;
    struct worksheet found;
    return !grade_heading && worksheet_find(row, &found) ? found.grade : -1;
}

static bool is_header(const struct csv_row *row)
{
    return row->cells.count >= MIN_COLUMNS && find_grade_column(row) >= 0;
}

/* In a language that is not here, Moodle itself skips a locked grade. */
static bool is_no(const char *cell)
{
    static const char *const words[] = {"No", "Nein", "Nee", "Non", "Não",   "Nej", "Nei",
                                        "Ei", "Nie",  "Ne",  "Нет", "Hayır", "否",  "いいえ"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcasecmp(cell, words[i]) == 0)
            return true;
    return false;
}

/* Moodle needs the time of grading. It takes any feedback cell, even a blank one, in place of the
 * feedback that it has, so those columns are left out. */
static int count_leading_columns(const struct gradebook *book, const struct columns *columns)
{
    const struct csv_row *header = book->csv.header;
    const int graded_at = csv_column(header, "lastmodifiedgrade");
    if (columns->is_english && graded_at < 0)
        CSV_REFUSE(&book->csv, header,
                   "Moodle needs the column \"%s\"; download the worksheet again",
                   "Last modified (grade)");
    if (columns->is_english)
        return (graded_at > columns->identifier ? graded_at : columns->identifier) + 1;
    for (int column = (int)header->cells.count - 1; column > columns->maximum; column--) {
        size_t times = 0;
        for (size_t i = 0; i < book->count; i++)
            times += worksheet_is_time(csv_cell(book->students[i].row, column));
        if (times == book->count)
            return column + 1;
    }
    return (int)header->cells.count;
}

static void add_other_ids(struct student_row *student, const struct gradebook *book,
                          const struct columns *columns)
{
    static const char *const headings[] = {"idnumber", "username", "emailaddress"};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        names_add(&student->others, "%s", csv_cell_under(&book->csv, student->row, headings[i]));
    for (int i = 1; !columns->is_english && i < book->grade_column; i++)
        if (strchr(csv_cell(student->row, i), '@'))
            names_add(&student->others, "%s", csv_cell(student->row, i));
}

static void add_student(struct gradebook *book, const struct columns *columns,
                        const struct csv_row *row)
{
    const char *identifier = csv_cell(row, columns->identifier);
    const char *number = worksheet_participant(identifier);
    if (!number)
        CSV_REFUSE(&book->csv, row,
                   "\"%s\" should be an identifier such as \"Participant 7301\"; download the "
                   "worksheet again",
                   identifier);
    struct student_row *student = &book->students[book->count++];
    *student = (struct student_row){.row = row,
                                    .number = number,
                                    .identifier = identifier,
                                    .max = gradebook_read_max(&book->csv, row, columns->maximum)};
    book->has_teams |= *csv_cell(row, columns->team) != '\0';
    add_other_ids(student, book, columns);
    if (is_no(csv_cell(row, columns->changeable)))
        student->closed = "the grade is locked or overridden in Moodle";
}

static struct columns find_columns(const struct gradebook *book)
{
    const struct csv_row *header = book->csv.header;
    const int identifier = csv_column(header, "identifier");
    struct worksheet found = {.name = 1, .team = -1, .changeable = -1};
    worksheet_find(header, &found);
    if (identifier < 0 || csv_column(header, "grade") < 0)
        return (struct columns){
            0, book->grade_column + 1, found.changeable, found.name, found.team, false};
    const int maximum = csv_column(header, "maximumgrade");
    if (book->grade_column != csv_column(header, "grade"))
        CSV_REFUSE(&book->csv, header, "Moodle reads grades from \"Grade\", not from \"%s\"",
                   csv_cell(header, book->grade_column));
    if (maximum < 0)
        CSV_REFUSE(&book->csv, header,
                   "there is no column \"%s\"; the assignment must be graded in points",
                   "Maximum Grade");
    return (struct columns){identifier,
                            maximum,
                            csv_column(header, "gradecanbechanged"),
                            csv_column(header, "fullname"),
                            csv_column(header, "group team"),
                            true};
}

struct gradebook moodle_read(const char *path, const char *column)
{
    grade_heading = column;
    AUTO_TEXT wanted = {0};
    text_printf(&wanted,
                "\"%s\", nor are the columns in Moodle's order; download the worksheet again, or "
                "give --column with the heading of its grades",
                column ? column : "Grade");
    struct gradebook book =
        gradebook_start(csv_file_read(path, is_header, text_string(&wanted)), KEY_MOODLE);

    const struct csv_file *csv = &book.csv;
    const struct csv_row *header = csv->header;
    book.next_step =
        "Upload it in the assignment, with \"Upload grading worksheet\" (UTF-8, comma).";
    book.grade_column = find_grade_column(header);
    const struct columns columns = find_columns(&book);
    book.name_column = columns.name;
    for (const struct csv_row *row = header->next; row; row = row->next)
        if (!encoding_same_words(csv_cell(row, book.grade_column),
                                 csv_cell(header, book.grade_column)))
            add_student(&book, &columns, row);
    book.feedback_column = csv_column(header, "feedbackcomments");
    book.leading_columns = count_leading_columns(&book, &columns);
    return book;
}
