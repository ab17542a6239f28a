/* The top of index.html: what someone should look at before the grades go out. */
#ifndef LABKIT_ATTENTION_H
#define LABKIT_ATTENTION_H

#include "statistics.h"

/* `statistics` has an element for each lab. */
void attention_add(struct text *page, const struct class_grades *grades,
                   const struct statistics *statistics);

/* Whether a score stands without a late penalty only because the hand-in has no time. */
bool attention_lacks_time(const struct lab_grades *lab, const struct student_grade *entry);

#endif
