/* A copy of a lab's handout in the scratch folder, with its harness built once for the whole class.
 * The hidden tests have a stage of their own, from which their source is gone before any student's
 * code comes. */
#ifndef LABKIT_STAGE_H
#define LABKIT_STAGE_H

#include "plan.h"
#include "sandbox.h"

/* Returns false, having said why, if the tests do not build. */
bool stage_build(const struct sandbox *sandbox, const struct plan *plan);

/* A job on the stage where that suite runs. The caller says what it may write to. */
struct sandbox_job stage_job(const struct plan *plan, enum suite suite,
                             const struct names *arguments);

#endif
