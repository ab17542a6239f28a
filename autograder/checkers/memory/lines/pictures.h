/* The counts as text. Each result lasts until the next call of the same function. */
#ifndef LABKIT_MEMORY_PICTURES_H
#define LABKIT_MEMORY_PICTURES_H

#include "checkers/memory/counts.h"
#include "lines.h"

const char *pictures_contention(const struct contention *contention);
const char *pictures_work(const struct memory_counts *counts);

#endif
