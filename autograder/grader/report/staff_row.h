/* One student's row in index.html. It opens to show all that staff may want to know. */
#ifndef LABKIT_STAFF_ROW_H
#define LABKIT_STAFF_ROW_H

#include "work.h"

void staff_row_add(struct text *page, const struct work *work);

/* Adds links to the rows of the first `max` students, given as places in the lab's entries. */
void staff_row_add_links(struct text *page, const struct lab_grades *lab, const json_t *students,
                         size_t max);

#endif
