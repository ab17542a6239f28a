/* A Canvas gradebook: identity columns up to Section, then a "Title (id)" for each assignment, with
 * its maximum in a row of its own. */
#include "gradebook.h"

#include "grader/input/encoding.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define EXCUSED "EX"

static bool is_header(const struct sheet_row *row)
{
    return sheet_column(row, "student lastname") >= 0 && sheet_column(row, "id") >= 0 &&
           sheet_column(row, "section") > sheet_column(row, "id");
}

/* The length of the title before " (id)", or 0 for a column of totals, which has no id. */
static int title_length(const char *heading)
{
    const char *opening = strrchr(heading, '(');
    const size_t digits = opening ? strspn(opening + 1, "0123456789") : 0;
    return digits > 0 && strcmp(opening + 1 + digits, ")") == 0 ? (int)(opening - heading) : 0;
}

static bool fits(const char *heading, const char *column, const char *lab)
{
    AUTO_FREE char *title = text_format("%.*s", title_length(heading), heading);
    return column ? encoding_same_words(title, column) : encoding_has_words(title, lab);
}

/* Even a sheet's only assignment may be another than this lab, so its title has to say so. */
static int choose_column(const struct gradebook *book, const char *column, const char *lab)
{
    const struct sheet_row *header = &book->sheet.rows[book->sheet.header];
    struct text known = {0};
    int chosen = -1;
    int fitting = 0;
    for (int i = book->leading_columns; (size_t)i < header->cells.count; i++) {
        const char *heading = sheet_cell(header, i);
        if (title_length(heading) == 0)
            continue;
        text_printf(&known, "\n  %s", heading);
        if (fits(heading, column, lab) || (column && strcasecmp(heading, column) == 0)) {
            chosen = i;
            fitting++;
        }
    }
    if (fitting != 1)
        SHEET_REFUSE(&book->sheet, header, "%s \"%s\"; %s%s",
                     fitting == 0 ? "no assignment's title fits" : "several assignments fit",
                     column ? column : lab,
                     known.length > 0 ? "give --column with one of these:"
                                      : "make the assignment in Canvas, and export again",
                     text_string(&known));
    text_free(&known);
    return chosen;
}

static const struct sheet_row *find_maxima(const struct sheet *sheet, int id_column)
{
    for (const struct sheet_row *row = sheet->rows + sheet->header + 1;
         row < sheet->rows + sheet->count; row++)
        if (!*sheet_cell(row, id_column) && sheet_column(row, "pointspossible") >= 0)
            return row;
    SHEET_REFUSE(
        sheet, &sheet->rows[sheet->header],
        "no row says \"%s\", so there is no maximum to scale to; export the gradebook again",
        "Points Possible");
}

/* Canvas's own rows, such as Manual Posting, have no id, and its test account is nobody. */
static void add_place(struct gradebook *book, const struct sheet_row *row, long most)
{
    static const char *const other_headings[] = {"sisuserid", "sisloginid"};
    const struct sheet_row *header = &book->sheet.rows[book->sheet.header];
    struct place place = {
        .row = row, .number = sheet_cell(row, sheet_column(header, "id")), .most = most};
    if (!*place.number || strcmp(sheet_cell(row, book->name_column), "Student, Test") == 0)
        return;
    if (place.number[strspn(place.number, "0123456789")] != '\0')
        SHEET_REFUSE(&book->sheet, row,
                     "the ID \"%s\" is not as Canvas writes it; export the gradebook again",
                     place.number);
    for (size_t i = 0; i < sizeof other_headings / sizeof *other_headings; i++)
        names_add(&place.others, "%s", sheet_cell(row, sheet_column(header, other_headings[i])));
    if (strcasecmp(sheet_cell(row, book->grade_column), EXCUSED) == 0)
        place.closed = "excused in Canvas, which a score would undo";
    book->places[book->count++] = place;
}

/* Canvas goes by the place of these columns. */
static void check_order(const struct sheet *sheet)
{
    const struct sheet_row *header = &sheet->rows[sheet->header];
    if (sheet_column(header, "student lastname") != 0 ||
        sheet_column(header, "id") != sheet_column(header, "student firstname") + 1)
        SHEET_REFUSE(sheet, header,
                     "Canvas takes a sheet only if it starts with %s; export the gradebook again",
                     "the columns Student and ID");
}

struct gradebook canvas_read(const char *path, const char *column, const char *lab)
{
    struct gradebook book = gradebook_start(
        sheet_read(path, is_header, "Student, ID and Section, as in Canvas's Grades > Export"),
        KEY_CANVAS);
    const struct sheet *sheet = &book.sheet;
    const struct sheet_row *header = &sheet->rows[sheet->header];
    check_order(sheet);
    book.excused = EXCUSED;
    book.next_step = "Upload it in Canvas, under Grades > Import.";
    book.leading_columns = sheet_column(header, "section") + 1;
    book.grade_column = choose_column(&book, column, lab);
    book.maxima = find_maxima(sheet, sheet_column(header, "id"));
    const long most = gradebook_read_most(sheet, book.maxima, book.grade_column);
    for (const struct sheet_row *row = header + 1; row < sheet->rows + sheet->count; row++)
        if (!is_header(row))
            add_place(&book, row, most);
    return book;
}
