/* Reads a class list. */
#include "roster.h"

#include "encoding.h"
#include "moments.h"
#include "sheet.h"

#include <stdlib.h>
#include <string.h>

/* A person's id comes from the first of these that the row fills in. */
static const char *const id_headings[] = {
    "studentid studentnumber studentno idnumber sisuserid matriculationnumber rosteridentifier",
    "id", "username login sisloginid netid userid", "githubusername github",
    "email emailaddress mail"};

enum {
    ID_COLUMNS = sizeof id_headings / sizeof *id_headings,
    BARE_ID = 1
};

#define CANVAS_HEADINGS "canvasid canvasuserid"
#define MOODLE_HEADINGS "identifier participant"

struct columns {
    int ids[ID_COLUMNS];
    int canvas;
    int moodle;
    int name;
    int given_name;
    int surname;
    int handed_in;
    int team;
    bool is_gradebook; /* Canvas's, whose ID is its own number. */
};

static bool has_id_column(const struct sheet_row *row)
{
    bool found = sheet_column(row, CANVAS_HEADINGS " " MOODLE_HEADINGS) >= 0;
    for (size_t i = 0; i < ID_COLUMNS; i++)
        found |= sheet_column(row, id_headings[i]) >= 0;
    return found;
}

static bool is_header(const struct sheet_row *row)
{
    return has_id_column(row) || sheet_column(row, "student") >= 0;
}

/* Canvas's order: the name, ID, perhaps its other ids, and Section. */
static bool is_gradebook(const struct sheet_row *header)
{
    static const char *const others[] = {"sisuserid", "sisloginid", "integrationid", "rootaccount"};
    const int name = sheet_column(header, "student firstname");
    int next = name + 2;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        next += sheet_column(header, others[i]) == next;
    return name >= 0 && sheet_column(header, "id") == name + 1 &&
           sheet_column(header, "section") == next;
}

static struct columns find_columns(const struct sheet_row *header)
{
    struct columns columns = {
        .canvas = sheet_column(header, CANVAS_HEADINGS " id"),
        .moodle = sheet_column(header, MOODLE_HEADINGS),
        .name = sheet_column(header, has_id_column(header) ? "fullname name studentname student"
                                                           : "fullname name"),
        .given_name = sheet_column(header, "firstname givenname forename"),
        .surname = sheet_column(header, "lastname surname familyname"),
        .team = sheet_column(header, "group team"),
        .handed_in = sheet_column(
            header, "handedin submitted submittedat submissiontimestamp lastmodifiedsubmission")};
    for (size_t i = 0; i < ID_COLUMNS; i++)
        columns.ids[i] = sheet_column(header, id_headings[i]);
    columns.is_gradebook = is_gradebook(header);
    if (columns.is_gradebook)
        columns.ids[BARE_ID] = -1;
    else if (!has_id_column(header))
        columns.ids[BARE_ID] = sheet_column(header, "student");
    return columns;
}

static char *read_time(const struct sheet *sheet, const struct sheet_row *row, int column)
{
    const char *typed = sheet_cell(row, column);
    struct text text = {0};
    if (*typed && strcmp(typed, "-") != 0) {
        struct moment moment;
        const char *why = moment_read(typed, &moment);
        if (why || !moment.has_time)
            SHEET_REFUSE(sheet, row, "\"%s\" %s", typed, why ? why : "needs a time of day");
        moment_add(&text, &moment);
    }
    return text_release(&text);
}

static char *read_name(const struct sheet_row *row, const struct columns *columns)
{
    const char *given = sheet_cell(row, columns->given_name);
    const char *surname = sheet_cell(row, columns->surname);
    if (columns->name >= 0)
        return text_format("%s", sheet_cell(row, columns->name));
    return text_format("%s%s%s", given, *given && *surname ? " " : "", surname);
}

/* Returns the person's id, or "". */
static const char *read_keys(json_t *keys, const struct sheet_row *row,
                             const struct columns *columns)
{
    const char *identifier = sheet_cell(row, columns->moodle);
    const char *participant = identifier + strcspn(identifier, "0123456789");
    /* Moodle writes "Participant 7301". Any other identifier is an id as it stands. */
    if (participant > identifier && participant[-1] == ' ')
        identifier = participant;
    else
        keys_add(keys, KEY_OTHER, identifier);
    const char *canvas = sheet_cell(row, columns->canvas);
    const char *id = "";
    for (size_t i = 0; i < ID_COLUMNS; i++) {
        id = *id ? id : sheet_cell(row, columns->ids[i]);
        keys_add(keys, KEY_OTHER, sheet_cell(row, columns->ids[i]));
    }
    id = *id ? id : *canvas ? canvas : identifier;
    keys_add(keys, KEY_ID, id);
    keys_add(keys, KEY_CANVAS, canvas);
    keys_add(keys, KEY_MOODLE, participant);
    return id;
}

/* A spreadsheet shortens a long number to the like of 1.23457E+11. */
static bool is_mangled(const char *id)
{
    const size_t length = strspn(id, "0123456789.,");
    return length > 0 &&
           (text_starts_with(id + length, "E+") || text_starts_with(id + length, "e+"));
}

/* A gradebook has rows such as "Points Possible" before the students, and a test account after. */
static bool is_nobody(const struct roster *roster, const struct sheet_row *row,
                      const struct columns *columns)
{
    char *name = read_name(row, columns);
    const bool is_test = strcmp(name, "Student, Test") == 0 || strcmp(name, "Test Student") == 0;
    free(name);
    return columns->is_gradebook &&
           (is_test || (roster->count == 0 && !*sheet_cell(row, columns->canvas)));
}

/* Moodle drops some signs from a name when it makes a folder of it. */
static void join_team(struct roster *roster, const char *name)
{
    char *folded = encoding_fold(name);
    if (*folded && !json_object_get(roster->teams, folded))
        json_object_set_new(roster->teams, folded, json_array());
    json_array_append_new(json_object_get(roster->teams, folded),
                          json_integer((json_int_t)roster->count));
    free(folded);
}

const json_t *roster_team(const struct roster *roster, const char *name)
{
    char *folded = encoding_fold(name);
    const json_t *team = json_object_get(roster->teams, folded);
    free(folded);
    return team;
}

/* `lines` has the line of each id so far. */
static void check_id(const struct sheet *sheet, const struct sheet_row *row, const char *id,
                     json_t *lines)
{
    char *letters = encoding_fold(id);
    const bool is_blank = !*letters;
    free(letters);
    if (is_blank)
        SHEET_REFUSE(sheet, row, "this row has no %s", "id, login or address");
    if (is_mangled(id))
        SHEET_REFUSE(sheet, row,
                     "a spreadsheet has rounded the id to %s; format that column as text", id);
    if (json_object_get(lines, id))
        SHEET_REFUSE(sheet, row, "%s is on line %d too", id,
                     (int)json_integer_value(json_object_get(lines, id)));
    json_object_set_new(lines, id, json_integer(row->line));
}

struct roster roster_read(const char *path)
{
    struct sheet sheet =
        sheet_read(path, is_header, "one of: student id, id, username, email, identifier");
    const struct columns columns = find_columns(&sheet.rows[sheet.header]);
    struct roster roster = {resize_array(NULL, sheet.count, sizeof(struct person)), 0,
                            json_object(), json_object()};
    json_t *lines = json_object();
    for (const struct sheet_row *row = sheet.rows + sheet.header + 1;
         row < sheet.rows + sheet.count; row++) {
        if (is_nobody(&roster, row, &columns) || sheet_repeats_header(&sheet, row))
            continue;
        json_t *keys = json_array();
        const char *id = read_keys(keys, row, &columns);
        check_id(&sheet, row, id, lines);
        keys_enter(roster.index, keys, (long)roster.count);
        join_team(&roster, sheet_cell(row, columns.team));
        roster.people[roster.count++] =
            (struct person){text_format("%s", id), read_name(row, &columns),
                            read_time(&sheet, row, columns.handed_in), keys};
    }
    if (roster.count == 0)
        SHEET_REFUSE(&sheet, &sheet.rows[sheet.header], "there is no %s under these headings",
                     "student");
    json_decref(lines);
    sheet_free(&sheet);
    return roster;
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->people[i].id);
        free(roster->people[i].name);
        free(roster->people[i].handed_in);
        json_decref(roster->people[i].keys);
    }
    free(roster->people);
    json_decref(roster->teams);
    json_decref(roster->index);
}
