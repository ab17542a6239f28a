/* Moodle's grading worksheet. Its headings are in the TA's language, so its columns are told by
 * their order and contents. And how the names in it appear in a download. */
#ifndef LABKIT_WORKSHEET_H
#define LABKIT_WORKSHEET_H

#include "csv_file.h"

/* -1 where there is none. The identifier is column 0. */
struct worksheet {
    int name;
    int email;
    int team;
    int grade;
    int maximum;
    int changeable;
    int handed_in;
};

/* Whether the rows below this one are laid out as Moodle's. `columns` may be NULL. */
bool worksheet_find(const struct csv_row *header, struct worksheet *columns);

/* The digits that end "Participant 7301" or "Teilnehmer/in7301", or NULL. */
const char *worksheet_participant(const char *identifier);

/* Whether there is a word before those digits, and not just the s of s001. */
bool worksheet_is_identifier(const char *cell);

/* Whether a cell has the digits of a date and a time, or is Moodle's "-" for none. */
bool worksheet_is_time(const char *cell);

/* What Moodle makes of a team's name in a download, to free. Some versions write it as HTML first.
 * A name from a download goes through this too, as plain text, to be compared. */
char *worksheet_team_in_download(const char *team, bool as_html);

/* Whether the name on a download's entry may be this participant's. If not, the entry's number is
 * a team's, or another assignment's. `name` may be "". */
bool worksheet_names_agree(const char *entry_name, const char *name, const char *identifier,
                           bool has_teams);

#endif
