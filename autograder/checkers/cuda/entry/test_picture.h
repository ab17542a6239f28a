/* Which of a test's cases its picture shows. Each call of check_trying begins a case. Call these
 * only if trace_wanted. */
#ifndef LABKIT_CUDA_TEST_PICTURE_H
#define LABKIT_CUDA_TEST_PICTURE_H

#include "checkers/core/fault.h"

void test_picture_start(void);
void test_picture_finish(void);

/* The fault is NULL for a crash, a timeout or an exit, which the runner explains. */
void test_picture_fail(const struct fault *fault);

#endif
