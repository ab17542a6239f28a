/* index.html: the whole class, for staff. */
#ifndef LABKIT_STAFF_PAGE_H
#define LABKIT_STAFF_PAGE_H

#include "tally.h"

/* There is a tally for each lab of the roll. */
void staff_page_write(const struct roll *roll, const struct tally *tallies);

#endif
