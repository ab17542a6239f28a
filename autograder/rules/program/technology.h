/* What a program's source code says about how it must be built and checked. */
#ifndef LABKIT_PROGRAM_TECHNOLOGY_H
#define LABKIT_PROGRAM_TECHNOLOGY_H

#include "request.h"

struct technology {
    bool cuda;
    bool mpi;
    bool openmp;
    bool pthreads; /* It includes their headers, though it may start no thread. */
    bool starts_threads;
    bool forks;
    bool mathematics;
    bool vectors;
    bool common_headers; /* It includes one from common/. */
    bool lab_file;       /* One of its sources is a student's file of the lab. */
};

/* Reads the sources, and the headers that they include in quotes. A file of the lab brings along
 * those others whose headers it includes. The first main is the program's, and any other is spare.
 */
struct technology technology_read(struct program_request *request, const struct names *lab_files);

/* The checker that fits best. */
const char *technology_checker(const struct technology *technology);

#endif
