/* The control for Helgrind and DRD. */
#ifndef LABKIT_NATIVE_CONTROL_H
#define LABKIT_NATIVE_CONTROL_H

/* A right program that orders its accesses in each of the ways that the labs teach. A tool that
 * misses one of them reports a race in it. Returns its exit status. */
int control_run(void);

#endif
