/* One student's marks for one lab, on the terminal, for staff. */
#ifndef LABKIT_EXPLAIN_H
#define LABKIT_EXPLAIN_H

#include "work.h"

void explain_marks(const struct work *work);

#endif
