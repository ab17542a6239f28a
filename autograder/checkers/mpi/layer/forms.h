/* Defines the blocking, non-blocking and persistent forms of a collective. `exchange` is an
 * expression of the parameters, which follow it. `family` is any other call that it counts as. */
#ifndef LABKIT_MPI_FORMS_H
#define LABKIT_MPI_FORMS_H

#include "requests.h"

#define COLLECTIVE_FORMS(blocking, immediate, family, exchange, ...)                               \
    int blocking(__VA_ARGS__)                                                                      \
    {                                                                                              \
        ENTER(COLLECTIVE family);                                                                  \
        return requests_run(requests_collective(exchange), MPI_STATUS_IGNORE);                     \
    }                                                                                              \
    int immediate(__VA_ARGS__, MPI_Request *request)                                               \
    {                                                                                              \
        ENTER(NONBLOCKING_COLLECTIVE #blocking " " family);                                        \
        return requests_start(requests_collective(exchange), request);                             \
    }                                                                                              \
    PERSISTENT_FORM(blocking##_init, #blocking " " #immediate " " family, exchange, __VA_ARGS__)

#if MPI_VERSION >= 4
#define PERSISTENT_FORM(name, family, exchange, ...)                                               \
    int name(__VA_ARGS__, MPI_Info info, MPI_Request *request)                                     \
    {                                                                                              \
        ENTER(PERSISTENT);                                                                         \
        (void)info;                                                                                \
        return requests_keep(requests_collective(exchange), NONBLOCKING_COLLECTIVE family,         \
                             request);                                                             \
    }
#else
#define PERSISTENT_FORM(...)
#endif

#endif
