/* A Moodle grading worksheet. Its headings are in the TA's language, but its order is fixed: the
 * identifier and the name come first, the maximum follows the grade, and feedback follows the time
 * of grading. So in another language than English, the grade's heading is all that must be given.
 */
#include "gradebook.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

enum {
    FEWEST_COLUMNS = 4,
    FEWEST_DIGITS_IN_A_TIME = 7
};

/* -1 where there is none. */
struct columns {
    int identifier;
    int most;
    int changeable;
    bool is_english;
};

/* sheet_read gives its callback no context. */
static const char *grade_heading;

static int find_grade_column(const struct sheet_row *row)
{
    for (size_t i = 0; i < row->cells.count; i++)
        if (gradebook_same_title(row->cells.items[i], grade_heading))
            return (int)i;
    return -1;
}

static bool is_header(const struct sheet_row *row)
{
    return row->cells.count >= FEWEST_COLUMNS && find_grade_column(row) >= 0;
}

static bool is_time(const char *cell)
{
    int digits = 0;
    for (const char *at = cell; *at; at++)
        digits += isdigit((unsigned char)*at) != 0;
    return digits >= FEWEST_DIGITS_IN_A_TIME || strcmp(cell, "-") == 0;
}

/* Moodle needs the time of grading. It takes any feedback cell, even a blank one, in place of the
 * feedback that it has, so those columns are left out. */
static int count_leading_columns(const struct gradebook *book, const struct columns *columns)
{
    const struct sheet_row *header = &book->sheet.rows[book->sheet.header];
    const int graded_at = sheet_column(header, "lastmodifiedgrade");
    if (columns->is_english && graded_at < 0)
        SHEET_REFUSE(&book->sheet, header,
                     "Moodle needs the column \"%s\"; download the worksheet again",
                     "Last modified (grade)");
    if (columns->is_english)
        return (graded_at > columns->identifier ? graded_at : columns->identifier) + 1;
    for (int column = (int)header->cells.count - 1; column > columns->most; column--) {
        size_t times = 0;
        for (size_t i = 0; i < book->count; i++)
            times += is_time(sheet_cell(book->places[i].row, column));
        if (times == book->count)
            return column + 1;
    }
    return (int)header->cells.count;
}

static void add_other_ids(struct place *place, const struct gradebook *book,
                          const struct columns *columns)
{
    static const char *const headings[] = {"idnumber", "username", "emailaddress"};
    const struct sheet_row *header = &book->sheet.rows[book->sheet.header];
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        names_add(&place->others, "%s", sheet_cell(place->row, sheet_column(header, headings[i])));
    for (int i = book->name_column + 1; !columns->is_english && i < book->grade_column; i++)
        if (strchr(sheet_cell(place->row, i), '@'))
            names_add(&place->others, "%s", sheet_cell(place->row, i));
}

static void add_place(struct gradebook *book, const struct columns *columns,
                      const struct sheet_row *row)
{
    const char *identifier = sheet_cell(row, columns->identifier);
    const char *number = identifier + strcspn(identifier, DIGITS);
    if (number == identifier || !*number || number[strspn(number, DIGITS)] != '\0')
        SHEET_REFUSE(&book->sheet, row,
                     "\"%s\" should be an identifier such as \"Participant 7301\"; download the "
                     "worksheet again",
                     identifier);
    struct place *place = &book->places[book->count++];
    *place = (struct place){
        row, number, {0}, gradebook_read_most(&book->sheet, row, columns->most), NULL};
    add_other_ids(place, book, columns);
    if (strcasecmp(sheet_cell(row, columns->changeable), "No") == 0)
        place->closed = "the grade is locked or overridden in Moodle";
}

static struct columns find_columns(const struct gradebook *book)
{
    const struct sheet_row *header = &book->sheet.rows[book->sheet.header];
    const int identifier = sheet_column(header, "identifier");
    if (identifier < 0 || sheet_column(header, "grade") < 0)
        return (struct columns){0, book->grade_column + 1, -1, false};
    const int most = sheet_column(header, "maximumgrade");
    if (book->grade_column != sheet_column(header, "grade"))
        SHEET_REFUSE(&book->sheet, header, "Moodle reads grades from \"Grade\", not from \"%s\"",
                     grade_heading);
    if (most < 0)
        SHEET_REFUSE(&book->sheet, header,
                     "there is no column \"%s\"; the assignment must be graded in points",
                     "Maximum Grade");
    return (struct columns){identifier, most, sheet_column(header, "gradecanbechanged"), true};
}

struct gradebook moodle_read(const char *path, const char *column)
{
    grade_heading = column ? column : "Grade";
    struct text wanted = {0};
    text_printf(&wanted,
                "\"%s\"; for a worksheet in another language, give --column with the heading of "
                "its grades",
                grade_heading);
    struct gradebook book =
        gradebook_start(sheet_read(path, is_header, text_string(&wanted)), KEY_MOODLE);
    text_free(&wanted);

    const struct sheet *sheet = &book.sheet;
    const struct sheet_row *header = &sheet->rows[sheet->header];
    book.next_step =
        "Upload it in the assignment, with \"Upload grading worksheet\" (UTF-8, comma).";
    book.grade_column = find_grade_column(header);
    const struct columns columns = find_columns(&book);
    book.name_column = columns.is_english ? sheet_column(header, "fullname") : 1;
    for (const struct sheet_row *row = header + 1; row < sheet->rows + sheet->count; row++)
        if (find_grade_column(row) != book.grade_column)
            add_place(&book, &columns, row);
    book.feedback_column = sheet_column(header, "feedbackcomments");
    book.leading_columns = count_leading_columns(&book, &columns);
    return book;
}
