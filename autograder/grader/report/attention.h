/* The top of index.html: what someone should look at before the grades go out. */
#ifndef LABKIT_ATTENTION_H
#define LABKIT_ATTENTION_H

#include "tally.h"

/* There is a tally for each lab of the roll. */
void attention_add(struct text *page, const struct roll *roll, const struct tally *tallies);

/* Whether a score stands without a late penalty only because the hand-in has no time. */
bool attention_lacks_time(const struct lab_roll *lab, const struct entry *entry);

#endif
