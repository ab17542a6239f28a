/* Warns of a task that assigns to a firstprivate variable and makes no use of the value. No run can
 * show that, since the copy is a plain local variable. */
#ifndef LABKIT_FIRSTPRIVATE_H
#define LABKIT_FIRSTPRIVATE_H

#include "checkers/core/compile_table.h"

enum build_status firstprivate_warn(const struct compiled *compiled, struct text *said);

#endif
