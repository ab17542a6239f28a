/* Marks a schedule's fault in its picture. Call these only while model.is_drawn. */
#ifndef LABKIT_ENDINGS_H
#define LABKIT_ENDINGS_H

#include "checkers/threads/model/model.h"

/* Ends the picture with a race at that address. The earlier access came after that many rows. */
void endings_draw_race(const struct event *earlier, uint32_t row_count, const char *verb,
                       struct site site, uintptr_t address);

/* Ends it with the record's fault, if there is one, from within the call that raises that. */
void endings_draw(void);

#endif
