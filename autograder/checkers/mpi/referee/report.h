/* Puts what the referee finds into words, as world.finding. Only the first fault is kept. */
#ifndef LABKIT_MPI_REPORT_H
#define LABKIT_MPI_REPORT_H

#include "checkers/core/marks.h"
#include "world.h"

void report_fault(const struct rank *culprit, enum finding_kind kind, const char *marked);

void report_mismatch(int giver, const struct note *giving, const struct signature *given, int taker,
                     const struct note *taking, const struct signature *taken);
void report_unreceived(const struct transfer *send);
void report_deadlock(void);

#endif
