/* The class report: one page, with no script and nothing to fetch. */
#ifndef LABKIT_PAGE_H
#define LABKIT_PAGE_H

#include <jansson.h>

/* Writes out/index.html. The records are in order of lab. */
void page_write(const char *out, const char *course_name, const json_t *records);

#endif
