/* index.html: the whole class, for staff. */
#ifndef LABKIT_STAFF_PAGE_H
#define LABKIT_STAFF_PAGE_H

#include "statistics.h"

/* `statistics` has an element for each lab. */
void staff_page_write(const struct class_grades *grades, const struct statistics *statistics);

#endif
