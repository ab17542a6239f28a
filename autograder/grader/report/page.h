/* The HTML report. */
#ifndef LABKIT_PAGE_H
#define LABKIT_PAGE_H

#include "grader/marks/roll.h"

void page_write(const struct roll *roll);

#endif
