/* Puts what the referee finds into words, as world.fault. Only the first fault is kept. */
#ifndef LABKIT_MPI_REPORT_H
#define LABKIT_MPI_REPORT_H

#include "world.h"

void report_fault(const struct rank *culprit, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void report_mismatch(int giver, const struct note *giving, const struct signature *given, int taker,
                     const struct note *taking, const struct signature *taken);
void report_unreceived(const struct transfer *send);
void report_deadlock(void);

#endif
