/* Reads the log of Helgrind or DRD, and says in a few lines what it found in the student's code. */
#ifndef LABKIT_LOG_PARSER_H
#define LABKIT_LOG_PARSER_H

#include "lib/finding.h"

/* Valgrind is told to put these lines round each error. */
#define ERROR_BEGINS "labkit-error-begins"
#define ERROR_ENDS "labkit-error-ends"

struct parsed_log {
    struct text report;     /* The tool's own words, for the errors that count. */
    struct finding finding; /* Ours. It has the kind of the first that counts, if any does. */
    bool complete;          /* The tool wrote its closing line. */
    bool near_atomics;      /* A race is in a file that uses atomics, which the tools misjudge. */
};

/* The caller frees the report and the finding. */
struct parsed_log log_parse(const char *tool, const char *log);

#endif
