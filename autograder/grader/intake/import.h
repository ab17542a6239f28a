/* Brings an output folder up to date with a class's hand-ins for one lab. It runs no code. */
#ifndef LABKIT_IMPORT_H
#define LABKIT_IMPORT_H

#include "record.h"

/* Keeps each hand-in's files, and gives each student a record. Returns the students who have
 * something to grade, whether or not it has been run. */
struct names import_submissions(const struct import_request *request);

#endif
