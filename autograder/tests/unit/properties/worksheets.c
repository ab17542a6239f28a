/* Moodle's worksheet in any layout, and its dates in other languages. */
#include "properties.h"

#include "grader/input/dates.h"
#include "grader/input/worksheet.h"

enum {
    PARTICIPANTS = 3
};

struct layout {
    struct text rows[1 + PARTICIPANTS];
    int count;
};

/* Returns the new column. Each participant's cell is the value, and their number if it has a #. */
static int add_column(struct layout *layout, const char *value)
{
    text_printf(&layout->rows[0], "%sé%c", layout->count > 0 ? "," : "", 'a' + layout->count);
    const int stem = (int)strcspn(value, "#");
    for (int row = 1; row <= PARTICIPANTS; row++) {
        text_printf(&layout->rows[row], "%s\"%.*s", layout->count > 0 ? "," : "", stem, value);
        if (value[stem])
            text_printf(&layout->rows[row], "%d%s", row, value + stem + 1);
        text_add(&layout->rows[row], "\"");
    }
    return layout->count++;
}

static int maybe_add(struct layout *layout, bool is_there, const char *value)
{
    return is_there ? add_column(layout, value) : -1;
}

static bool is_header(const struct csv_row *row)
{
    return worksheet_find(row, NULL);
}

void worksheets_laid_out(void)
{
    static const char *const times[] = {"-", "mardi # novembre 2026, 09:05", "2026年11月#日 09:05"};
    static const char *const grades[] = {"", "7,50", "#"};
    static const char *const maxima[] = {"100,00", "20", "1,000.00"};
    struct layout layout = {0};
    struct worksheet made;
    const bool has_ids = below(4) > 0;
    const bool has_workflow = below(2);
    add_column(&layout, below(2) ? "Teilnehmer/in7#" : "参与者 #");
    made.name = maybe_add(&layout, has_ids, "Name #");
    maybe_add(&layout, has_ids && below(2), below(2) ? "login#" : "2026000#");
    made.email = maybe_add(&layout, has_ids, "s#@example.org");
    add_column(&layout, "Remis");
    maybe_add(&layout, below(2), ONE_OF(times));
    made.team = maybe_add(&layout, below(2), below(2) ? "Équipe #" : "#");
    maybe_add(&layout, has_workflow && made.team >= 0 && below(2), "Tuteur");
    made.grade = add_column(&layout, ONE_OF(grades));
    made.maximum = add_column(&layout, ONE_OF(maxima));
    maybe_add(&layout, has_workflow, "En cours");
    made.changeable = add_column(&layout, "Oui");
    made.handed_in = add_column(&layout, ONE_OF(times));
    maybe_add(&layout, below(2), "Texte");
    add_column(&layout, ONE_OF(times));
    maybe_add(&layout, below(2), "");

    struct text file = {0};
    for (int row = 0; row <= PARTICIPANTS; row++) {
        text_printf(&file, "%s\n", layout.rows[row].bytes);
        text_free(&layout.rows[row]);
    }
    save("worktable.csv", &file);
    struct csv_file csv = csv_file_read("worktable.csv", is_header, file.bytes);
    struct worksheet found;
    EXPECT(worksheet_find(&csv.rows[0], &found) && memcmp(&found, &made, sizeof made) == 0, "%s",
           file.bytes);
    csv_file_free(&csv);
    text_free(&file);
}

void dates_translated(void)
{
    static const char *const days[] = {"Sonntag",    "Montag",  "Dienstag", "Mittwoch",
                                       "Donnerstag", "Freitag", "Samstag"};
    static const char *const months[] = {"Januar",    "Februar", "März",     "April",
                                         "Mai",       "Juni",    "Juli",     "August",
                                         "September", "Oktober", "November", "Dezember"};
    struct tm date = {.tm_year = 100 + below(99), .tm_mday = 1 + below(365), .tm_min = below(1440)};
    timegm(&date);
    const int slip = below(2) ? 0 : 1 + below(6);
    char *typed = text_format("%s, %d. %s %d, %02d%c%02d", days[(date.tm_wday + slip) % 7],
                              date.tm_mday, months[date.tm_mon], 1900 + date.tm_year, date.tm_hour,
                              below(2) ? ':' : '.', date.tm_min);
    struct date read;
    EXPECT((date_read_any_language(typed, &read) != NULL) == (slip != 0), "%s", typed);
    EXPECT(slip || (read.has_time && timegm(&read.fields) == timegm(&date)), "%s", typed);

    /* English abbreviations are never taken for another language's, in which they may fit. */
    char english[100];
    strftime(english, sizeof english, "%a %d %b %Y %H.%M", &date);
    EXPECT(date_read_any_language(english, &read), "%s", english);

    /* Whatever is accepted is stored in a form that reads the same in English. */
    char *mutant = mutate(typed);
    if (!date_read_any_language(mutant, &read)) {
        AUTO_TEXT stored = {0};
        date_add(&stored, &read);
        struct date again;
        EXPECT(!date_read(stored.bytes, &again) && timegm(&again.fields) == timegm(&read.fields),
               "%s", mutant);
    }
    free(mutant);
    free(typed);
}
