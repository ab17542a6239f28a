/* A Moodle grading worksheet. In English its columns are found by their headings, and in another
 * language by their order. */
#include "gradebook.h"

#include "grader/input/encoding.h"
#include "grader/input/worksheet.h"

#include <string.h>
#include <strings.h>

enum {
    FEWEST_COLUMNS = 4
};

/* -1 where there is none. */
struct columns {
    int identifier;
    int most;
    int changeable;
    int name;
    int team;
    bool is_english;
};

/* The TA's --column, or NULL. sheet_read gives its callback no context. */
static const char *grade_heading;

static int find_grade_column(const struct sheet_row *row)
{
    for (size_t i = 0; i < row->cells.count; i++)
        if (encoding_same_words(row->cells.items[i], grade_heading ? grade_heading : "Grade"))
            return (int)i;
    struct worksheet found;
    return !grade_heading && worksheet_find(row, &found) ? found.grade : -1;
}

static bool is_header(const struct sheet_row *row)
{
    return row->cells.count >= FEWEST_COLUMNS && find_grade_column(row) >= 0;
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
            times += worksheet_is_time(sheet_cell(book->places[i].row, column));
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
    for (int i = 1; !columns->is_english && i < book->grade_column; i++)
        if (strchr(sheet_cell(place->row, i), '@'))
            names_add(&place->others, "%s", sheet_cell(place->row, i));
}

static void add_place(struct gradebook *book, const struct columns *columns,
                      const struct sheet_row *row)
{
    const char *identifier = sheet_cell(row, columns->identifier);
    const char *number = worksheet_participant(identifier);
    if (!number)
        SHEET_REFUSE(&book->sheet, row,
                     "\"%s\" should be an identifier such as \"Participant 7301\"; download the "
                     "worksheet again",
                     identifier);
    struct place *place = &book->places[book->count++];
    *place = (struct place){.row = row,
                            .number = number,
                            .identifier = identifier,
                            .most = gradebook_read_most(&book->sheet, row, columns->most)};
    book->has_teams |= *sheet_cell(row, columns->team) != '\0';
    add_other_ids(place, book, columns);
    if (is_no(sheet_cell(row, columns->changeable)))
        place->closed = "the grade is locked or overridden in Moodle";
}

static struct columns find_columns(const struct gradebook *book)
{
    const struct sheet_row *header = &book->sheet.rows[book->sheet.header];
    const int identifier = sheet_column(header, "identifier");
    struct worksheet found = {.name = 1, .team = -1, .changeable = -1};
    worksheet_find(header, &found);
    if (identifier < 0 || sheet_column(header, "grade") < 0)
        return (struct columns){
            0, book->grade_column + 1, found.changeable, found.name, found.team, false};
    const int most = sheet_column(header, "maximumgrade");
    if (book->grade_column != sheet_column(header, "grade"))
        SHEET_REFUSE(&book->sheet, header, "Moodle reads grades from \"Grade\", not from \"%s\"",
                     sheet_cell(header, book->grade_column));
    if (most < 0)
        SHEET_REFUSE(&book->sheet, header,
                     "there is no column \"%s\"; the assignment must be graded in points",
                     "Maximum Grade");
    return (struct columns){identifier,
                            most,
                            sheet_column(header, "gradecanbechanged"),
                            sheet_column(header, "fullname"),
                            sheet_column(header, "group team"),
                            true};
}

struct gradebook moodle_read(const char *path, const char *column)
{
    grade_heading = column;
    struct text wanted = {0};
    text_printf(&wanted,
                "\"%s\", nor are the columns in Moodle's order; download the worksheet again, or "
                "give --column with the heading of its grades",
                column ? column : "Grade");
    struct gradebook book =
        gradebook_start(sheet_read(path, is_header, text_string(&wanted)), KEY_MOODLE);
    text_free(&wanted);

    const struct sheet *sheet = &book.sheet;
    const struct sheet_row *header = &sheet->rows[sheet->header];
    book.next_step =
        "Upload it in the assignment, with \"Upload grading worksheet\" (UTF-8, comma).";
    book.grade_column = find_grade_column(header);
    const struct columns columns = find_columns(&book);
    book.name_column = columns.name;
    for (const struct sheet_row *row = header + 1; row < sheet->rows + sheet->count; row++)
        if (!encoding_same_words(sheet_cell(row, book.grade_column),
                                 sheet_cell(header, book.grade_column)))
            add_place(&book, &columns, row);
    book.feedback_column = sheet_column(header, "feedbackcomments");
    book.leading_columns = count_leading_columns(&book, &columns);
    return book;
}
