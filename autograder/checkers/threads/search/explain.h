/* Puts a failing schedule into words. */
#ifndef LABKIT_EXPLAIN_H
#define LABKIT_EXPLAIN_H

#include "checkers/threads/model/record.h"
#include "lib/text.h"

void explain_fault(struct text *text, const struct record *record, bool is_program);

#endif
