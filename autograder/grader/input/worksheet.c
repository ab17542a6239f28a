/* A worksheet's order is: identifier, name and other ids (not under blind marking), status, dates
 * of overrides, team, marker, grade, maximum or scale, workflow state, whether the grade can be
 * changed, time of hand-in, online text, time of grading, feedback. */
#include "worksheet.h"

#include "encoding.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    MIN_DIGITS_IN_A_TIME = 7,
    FIRST_PLACE_OF_MAXIMUM = 3,
    MIN_PARTICIPANT_WORD_LENGTH = 5
};

const char *worksheet_participant(const char *identifier)
{
    const char *number = identifier + strcspn(identifier, DIGITS);
    return number > identifier && *number && !number[strspn(number, DIGITS)] ? number : NULL;
}

bool worksheet_is_identifier(const char *cell)
{
    const char *number = worksheet_participant(cell);
    return number && (number - cell >= MIN_PARTICIPANT_WORD_LENGTH || number[-1] == ' ');
}

bool worksheet_is_time(const char *cell)
{
    int digits = 0;
    for (const char *at = cell; *at; at++)
        digits += isdigit((unsigned char)*at) != 0;
    return digits >= MIN_DIGITS_IN_A_TIME || strcmp(cell, "-") == 0;
}

static bool is_number(const char *cell)
{
    return isdigit((unsigned char)*cell) && !cell[strspn(cell, DIGITS ".,' ")];
}

static bool is_time_or_blank(const char *cell)
{
    return !*cell || worksheet_is_time(cell);
}

static bool is_words(const char *cell)
{
    return *cell && !is_number(cell) && !worksheet_is_time(cell);
}

static bool is_address_or_blank(const char *cell)
{
    return !*cell || (strchr(cell, '@') && !strchr(cell, ' '));
}

/* Whether every participant's cell passes, and not all are blank. */
static bool all_are(const struct csv_row *header, int column, bool (*passes)(const char *))
{
    bool any = false;
    for (const struct csv_row *row = header->next; row; row = row->next) {
        if (!worksheet_participant(csv_cell(row, 0)))
            continue;
        if (!passes(csv_cell(row, column)))
            return false;
        any |= *csv_cell(row, column) != '\0';
    }
    return any;
}

static int next_time_column(const struct csv_row *header, int column)
{
    while ((size_t)column < header->cells.count && !all_are(header, column, is_time_or_blank))
        column++;
    return (size_t)column < header->cells.count ? column : -1;
}

static bool find_grades(const struct csv_row *header, bool is_scale, struct worksheet *columns)
{
    for (int maximum = FIRST_PLACE_OF_MAXIMUM; (size_t)maximum < header->cells.count; maximum++) {
        if (!all_are(header, maximum, is_scale ? is_words : is_number) ||
            !all_are(header, maximum + 1, is_words))
            continue;
        const int time = next_time_column(header, maximum + 2);
        if (time < 0 || time > maximum + (is_scale ? 2 : 3) ||
            next_time_column(header, time + 1) < 0)
            continue;
        *columns = (struct worksheet){-1, -1, -1, maximum - 1, maximum, time - 1, time};
        return true;
    }
    return false;
}

/* Under blind marking the second column is the status, which has few values. */
static bool has_names(const struct csv_row *header, const struct worksheet *columns)
{
    json_auto_t *seen = json_object();
    size_t rows = 0;
    for (const struct csv_row *row = header->next; row; row = row->next, rows++)
        json_object_set_new(seen, csv_cell(row, 1), json_true());
    const bool differ = 2 * json_object_size(seen) > rows;
    return columns->email > 1 || (columns->grade > 2 && differ);
}

static void find_people(const struct csv_row *header, struct worksheet *columns)
{
    for (int column = columns->grade - 1; column > 0; column--)
        columns->email = all_are(header, column, is_address_or_blank) ? column : columns->email;
    columns->name = has_names(header, columns) ? 1 : -1;
    const int status = (columns->email > 0 ? columns->email : columns->name > 0) + 1;
    const bool may_have_marker = columns->changeable > columns->maximum + 1;
    int last = -1;
    for (int column = status + 1; column < columns->grade; column++) {
        if (all_are(header, column, is_time_or_blank) && !all_are(header, column, is_number))
            continue;
        columns->team = may_have_marker && last > 0 ? last : column;
        last = column;
    }
}

bool worksheet_find(const struct csv_row *header, struct worksheet *columns)
{
    struct worksheet found;
    if (!header->next || !worksheet_is_identifier(csv_cell(header->next, 0)) ||
        worksheet_participant(csv_cell(header, 0)) ||
        !(find_grades(header, false, &found) || find_grades(header, true, &found)))
        return false;
    if (columns) {
        find_people(header, &found);
        *columns = found;
    }
    return true;
}

/* Moodle turns _ into a space and drops some signs, and its zip writer turns ? and * into _. */
char *worksheet_team_in_download(const char *team, bool as_html)
{
    AUTO_FREE char *plain = text_format("%s", team);
    encoding_plain_spaces(plain);
    struct text name = {0};
    for (const char *at = plain; *at; at++) {
        if (as_html && strchr("&<>", *at))
            text_add(&name, *at == '&' ? "amp;" : *at == '<' ? "lt;" : "gt;");
        else if (strchr("_?*", *at))
            text_add(&name, " ");
        else if (!iscntrl((unsigned char)*at) && !strchr("&<>\"`|':\\/", *at))
            text_add_bytes(&name, at, 1);
    }
    return text_release(&name);
}

static struct names words_of(const char *name)
{
    AUTO_FREE char *copy = worksheet_team_in_download(name, false);
    struct names words = {0};
    for (char *rest = copy, *word; (word = strsep(&rest, " ,.-()"));) {
        AUTO_FREE char *folded = encoding_fold(word);
        if (*folded)
            names_add(&words, "%s", folded);
    }
    return words;
}

/* Under blind marking an entry has the word for participant in place of a name. */
static bool is_blind(const char *entry_name, const char *identifier)
{
    AUTO_FREE char *word = encoding_fold(identifier);
    AUTO_FREE char *name = encoding_fold(entry_name);
    word[strcspn(word, DIGITS)] = '\0';
    return text_ends_with(name, *word ? word : "participant");
}

/* Sites reorder names and add to them, and Moodle before 4.1 puts the team's name in front. */
bool worksheet_names_agree(const char *entry_name, const char *name, const char *identifier,
                           bool has_teams)
{
    AUTO_NAMES given = words_of(entry_name);
    AUTO_NAMES listed = words_of(name);
    size_t shared = 0;
    for (size_t i = 0; i < listed.count; i++)
        shared += names_hold(&given, listed.items[i]);
    const bool agree = has_teams ? shared > 0 && shared == listed.count
                                 : shared > 0 || listed.count == 0 || given.count == 0;
    return agree || is_blind(entry_name, identifier);
}
