/* From the history to the events of lib/trace.h. */
#ifndef LABKIT_CUDA_DRAWING_H
#define LABKIT_CUDA_DRAWING_H

#include "checkers/core/fault.h"

/* Replaces the recording. The subject starts with `preface`, and the fault may be NULL. An
 * operation that is still running is drawn as far as it has got, so the run must then end. */
void drawing_record(const char *preface, const struct fault *fault);

#endif
