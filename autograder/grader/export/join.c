/* Joins rows to students by every id that a row has. Where those disagree, nothing is guessed. */
#include "join.h"

#include "grader/input/worksheet.h"

#include <stdlib.h>
#include <string.h>

/* A download that was graded without a roster is stored under the platform's numbers, and one of
 * those may happen to be somebody else's student number. */
static long find_by_other(const json_t *index, const char *value)
{
    const long found = keys_find(index, KEY_OTHER, value);
    const bool is_platform_number = found >= 0 && (keys_find(index, KEY_CANVAS, value) == found ||
                                                   keys_find(index, KEY_MOODLE, value) == found);
    return is_platform_number ? keys_find_strictly(index, KEY_OTHER, value) : found;
}

/* Work that was graded without a roster is stored under its entry's number. From Moodle that may be
 * a team's, which only the name can tell. */
static long find_by_number(const struct gradebook *book, const struct place *place,
                           const struct lab_roll *lab)
{
    const long found = keys_find(lab->index, book->kind, place->number);
    if (found < 0 || !place->identifier || !*lab->entries[found].name)
        return found;
    return worksheet_names_agree(lab->entries[found].name,
                                 sheet_cell(place->row, book->name_column), place->identifier,
                                 book->has_teams)
               ? found
               : NOBODY_FOUND;
}

static long find_place(struct join *join, const struct gradebook *book, const struct place *place,
                       const struct lab_roll *lab)
{
    long chosen = NOBODY_FOUND;
    for (size_t i = 0; i <= place->others.count; i++) {
        const long found = i == 0 ? find_by_number(book, place, lab)
                                  : find_by_other(lab->index, place->others.items[i - 1]);
        if (found == NOBODY_FOUND || found == chosen)
            continue;
        if (found >= 0)
            join->rows[found]++;
        chosen = chosen == NOBODY_FOUND ? found : SEVERAL_FOUND;
    }
    return chosen;
}

struct join join_make(const struct gradebook *book, const struct lab_roll *lab)
{
    struct join join = {resize_array(NULL, book->count + 1, sizeof *join.entries),
                        resize_array(NULL, lab->count + 1, sizeof *join.rows)};
    memset(join.rows, 0, lab->count * sizeof *join.rows);
    for (size_t i = 0; i < book->count; i++)
        join.entries[i] = find_place(&join, book, &book->places[i], lab);
    for (size_t i = 0; i < book->count; i++)
        if (join.entries[i] >= 0 && join.rows[join.entries[i]] > 1)
            join.entries[i] = SEVERAL_FOUND;
    return join;
}

void join_free(struct join *join)
{
    free(join->entries);
    free(join->rows);
}
